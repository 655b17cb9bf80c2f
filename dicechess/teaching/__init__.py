"""Explanations: why a turn is legal or not, and what the top of a tree looks like."""
