"""The trial move: comparing the office's lists with those that the old system published."""
