"""The vocabulary: pieces, dice and rule sets."""
