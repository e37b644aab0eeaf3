"""Entering results without a file, and correcting single results of a file."""
