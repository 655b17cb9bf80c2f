"""What to ask: corner cases, generated positions, and those of a file."""
