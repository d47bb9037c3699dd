"""The bots of Liar's Poker."""
