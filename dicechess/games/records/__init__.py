"""Games in files: reading, checking and writing score sheets and JSON."""
