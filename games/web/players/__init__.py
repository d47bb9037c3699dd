"""Other players: their profiles, and following, blocking or reporting them."""
