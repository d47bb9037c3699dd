"""Fills an empty site with made-up players and what they played, for a newcomer to look around."""
