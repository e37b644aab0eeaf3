"""Players, clubs and memberships, and the only code that writes them."""
