"""Each month's statistics (F10)."""
