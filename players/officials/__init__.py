"""Roles, licences and the first set-up."""
