"""How a guest comes in, and keeps their place."""
