"""WebSockets. They carry hints that something changed, and never the change itself."""
