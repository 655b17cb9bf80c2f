"""Reading and writing every value: squares, moves, dice, rule sets, DFEN, diagrams and SAN."""
