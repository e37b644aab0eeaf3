"""Changing what was released, as new editions. Merging two entries of a player is one such change."""
