"""Whose name may be shown, and recognising a withheld or erased player."""
