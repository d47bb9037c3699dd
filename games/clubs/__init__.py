"""Clubs: the people whom ladders, tournaments and rooms belong to."""
