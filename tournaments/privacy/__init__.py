"""Lines and titles that may name somebody who is withheld or erased."""
