from players.models.births import BirthChange
from players.models.grants import Adoption, Reset
from players.models.history import PastEntry, PastList, UsedStartList
from players.models.officials import Licence, Official
from players.models.privacy import PrivacyQuestion, Trace
from players.models.recognised import RecognisedEntry, RecognisedList
from players.models.register import Club, Membership, Player
from players.models.seasons import Renewal, Season
from players.models.spellings import Spelling
from players.models.standings import Standing
from players.models.suspensions import Suspension
from players.models.take_ins import TakeIn

__all__ = [
    "Adoption",
    "BirthChange",
    "Club",
    "Licence",
    "Membership",
    "Official",
    "PastEntry",
    "PastList",
    "Player",
    "PrivacyQuestion",
    "RecognisedEntry",
    "RecognisedList",
    "Renewal",
    "Reset",
    "Season",
    "Spelling",
    "Standing",
    "Suspension",
    "TakeIn",
    "Trace",
    "UsedStartList",
]
