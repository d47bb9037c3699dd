"""Copies a whole site into one file, and back into either kind of database."""


class Refused(Exception):
    """A backup or restore was not made, and nothing was changed. It says why in a sentence."""
