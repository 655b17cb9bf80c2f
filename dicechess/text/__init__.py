"""Text in and out: DFEN, moves, dice, diagrams and explanations."""
