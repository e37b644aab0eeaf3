"""Complaints (S10.1), and the requests that travel the same road."""
