"""The values of the game: pieces, dice, moves, rule sets and boards."""
