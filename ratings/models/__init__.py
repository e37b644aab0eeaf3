from ratings.models.periods import Calculation, Edition, Entry, Period, Run

__all__ = ["Calculation", "Edition", "Entry", "Period", "Run"]
