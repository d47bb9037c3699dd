"""Rebuilds the hard bot's network by self-play. Nothing here runs during a match."""
