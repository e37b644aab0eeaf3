"""Registering an event, its entry list, and what is due next."""
