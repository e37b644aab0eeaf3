"""The public site: home, lists, clubs, calendar, events, players, rules and the calculator."""
