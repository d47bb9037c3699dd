"""Django's PostgreSQL backend, with two changes that its own settings cannot make."""
