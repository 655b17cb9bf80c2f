"""The rules put into words. They have decided; this only says why."""
