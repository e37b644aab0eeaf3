"""Results that a program posts, with a token for one event."""
