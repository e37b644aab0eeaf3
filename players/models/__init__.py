from players.models.officials import Official
from players.models.register import Club, Membership, Player
from players.models.standings import Standing

__all__ = ["Club", "Membership", "Official", "Player", "Standing"]
