"""The channels. Each `prepare` reads the database, and returns a function that only sends."""
