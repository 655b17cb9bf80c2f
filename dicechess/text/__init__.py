"""Text in and out: DFEN, moves, dice and diagrams."""
