"""Reds: bid on how many red cards are in play."""
