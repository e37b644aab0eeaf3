"""Members' games in events of other federations."""
