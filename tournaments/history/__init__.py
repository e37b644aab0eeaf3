"""Past events: the old system rated them, and the office only shows them."""
