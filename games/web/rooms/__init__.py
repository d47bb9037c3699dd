"""A room: the way in, its page, and what its members and its host do there."""
