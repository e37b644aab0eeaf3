from players.models.officials import Licence, Official
from players.models.recognised import RecognisedEntry, RecognisedList
from players.models.register import Club, Membership, Player
from players.models.spellings import Spelling
from players.models.standings import Standing

__all__ = [
    "Club",
    "Licence",
    "Membership",
    "Official",
    "Player",
    "RecognisedEntry",
    "RecognisedList",
    "Spelling", "Standing",
]
