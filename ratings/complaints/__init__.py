"""Complaints (S10.1), and players' requests, which are filed and decided in the same way."""
