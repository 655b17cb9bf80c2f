"""Text becomes values here: DFEN, diagrams, dice, moves and SAN."""
