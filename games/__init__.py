"""The two card games, and everything that happens around a match."""
