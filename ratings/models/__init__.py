from ratings.models.archives import Archive, ArchiveFile, ArchiveName
from ratings.models.complaints import Complaint, Scoresheet
from ratings.models.corrections import Correction, Merge, Revision
from ratings.models.following import Bulletin, Follower, Following
from ratings.models.imports import BroughtGame, PendingImport, StatedFigures
from ratings.models.leaders import ClubPositions, Leaders
from ratings.models.periods import Calculation, Edition, Entry, Period, Run
from ratings.models.rankings import UnsentRanking
from ratings.models.statistics import Statistics
from ratings.models.what_if import WhatIf

__all__ = [
    "Archive",
    "ArchiveFile",
    "ArchiveName",
    "BroughtGame",
    "Bulletin",
    "Calculation",
    "ClubPositions",
    "Complaint",
    "Correction",
    "Edition",
    "Entry",
    "Follower",
    "Following",
    "Leaders",
    "Merge",
    "PendingImport",
    "Period",
    "Revision",
    "Run",
    "Scoresheet",
    "StatedFigures",
    "Statistics",
    "UnsentRanking",
    "WhatIf",
]
