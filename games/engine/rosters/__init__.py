"""Reads the lists of players that organisers bring. Plain Python."""
