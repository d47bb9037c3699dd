"""The outbox: what each player is told, when, and by which channel."""
