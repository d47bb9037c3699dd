"""Measures how long matches take, for the estimate in `games.engine.length`."""
