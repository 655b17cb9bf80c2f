"""Where the pieces stand, what a position remembers, and the checks on one square."""
