from ratings.models.imports import BroughtGame, PendingImport
from ratings.models.periods import Calculation, Edition, Entry, Period, Run

__all__ = ["BroughtGame", "Calculation", "Edition", "Entry", "PendingImport", "Period", "Run"]
