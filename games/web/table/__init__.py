"""A table's page, and what can be done at it."""
