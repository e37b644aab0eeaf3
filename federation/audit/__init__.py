"""Showing the audit trail."""
