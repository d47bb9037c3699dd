"""Wiring only: settings, routes, the server and the `liars` command."""
