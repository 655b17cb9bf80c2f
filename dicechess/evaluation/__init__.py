"""How good a position is. These are estimates and results, and decide no rule."""
