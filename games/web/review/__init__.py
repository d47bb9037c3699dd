"""The review of a match that has ended."""
