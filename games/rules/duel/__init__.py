"""Liars Duel, by Sam Long."""
