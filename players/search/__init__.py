"""Names, and finding players by them."""
