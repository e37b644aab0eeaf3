"""Jobs and mail."""
