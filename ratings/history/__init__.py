"""Loading, publishing and taking back the lists from before the opening list."""
