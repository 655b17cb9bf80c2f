"""Work shared out over processes or a cluster."""
