"""Keeping the register by hand: clubs, players and their memberships."""
