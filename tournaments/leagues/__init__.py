"""Team leagues: fixtures, match cards and tables. Confirmed cards become the event's reports."""
