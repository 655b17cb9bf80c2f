"""The laws of a move, a turn and a game, as plain functions. Their input is already checked."""
