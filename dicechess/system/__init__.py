"""Files, processes and clusters."""
