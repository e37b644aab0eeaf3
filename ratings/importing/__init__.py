"""Opening lists, and newcomers' earlier games."""
