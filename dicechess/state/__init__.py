"""What a position is made of: moves, layouts and boards."""
