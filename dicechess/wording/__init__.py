"""The rules in sentences. Nothing here decides anything."""
