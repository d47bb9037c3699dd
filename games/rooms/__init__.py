"""Rooms: friends who keep their place, their talk and their score from match to match."""
