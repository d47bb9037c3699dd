"""Players, their preferences and their API tokens. Knows nothing of games."""
