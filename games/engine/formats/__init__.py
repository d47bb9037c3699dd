"""Pairings, points and tie-breaks of the four tournament formats. Plain Python."""
