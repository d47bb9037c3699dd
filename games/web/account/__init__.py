"""The pages of a player's account that bear on games."""
