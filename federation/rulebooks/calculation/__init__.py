"""The arithmetic that all rulebooks share: a month, an event, a pool, the ranking."""
