"""Whole games: their state, their records, and players."""
