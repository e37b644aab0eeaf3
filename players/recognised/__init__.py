"""Other bodies' rating lists, for guests and adoption."""
