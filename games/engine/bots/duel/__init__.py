"""The bots of Liars Duel."""
