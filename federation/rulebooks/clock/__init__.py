"""Time controls, and how people write them."""
