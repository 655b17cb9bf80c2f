"""Endgames of three pieces, solved."""
