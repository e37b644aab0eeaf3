"""The findings on an event or a report."""
