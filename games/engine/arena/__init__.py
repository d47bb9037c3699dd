"""Plays strategies against each other, with no database."""
