"""Django's PostgreSQL backend, made to recover at once from a restart, and fit for a pooler."""
