"""Opening lists, newcomers' earlier games, and archives of reports."""
