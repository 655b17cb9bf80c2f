"""The ways to get a reply from an engine."""
