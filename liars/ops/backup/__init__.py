"""Copies a whole site into one file, and back into either kind of database."""
