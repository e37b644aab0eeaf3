"""Calendars and the feed of releases."""
