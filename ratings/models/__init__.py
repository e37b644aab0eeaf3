from ratings.models.corrections import Correction, Merge, Revision
from ratings.models.imports import BroughtGame, PendingImport
from ratings.models.periods import Calculation, Edition, Entry, Period, Run

__all__ = [
    "BroughtGame",
    "Calculation",
    "Correction",
    "Edition",
    "Entry",
    "Merge",
    "PendingImport",
    "Period",
    "Revision",
    "Run",
]
