"""Other bodies' rating lists, for guests, adoption and members' FIDE ratings."""
