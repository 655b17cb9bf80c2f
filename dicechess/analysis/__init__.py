"""Exact values: expectimax for some plies, and endgames of three pieces to the end."""
