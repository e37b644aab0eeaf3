from players.models.officials import Licence, Official
from players.models.register import Club, Membership, Player
from players.models.standings import Standing

__all__ = ["Club", "Licence", "Membership", "Official", "Player", "Standing"]
