"""A whole game: its state, the computer player, and saving."""
