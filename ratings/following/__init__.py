"""Following a player or a club by e-mail."""
