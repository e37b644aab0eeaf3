"""Renewing memberships each season, in an office that chooses to."""
