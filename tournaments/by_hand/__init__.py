"""Entering results with no file, and mending single results of one."""
