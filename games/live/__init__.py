"""WebSockets. They say that something changed or waits, and never carry a card."""
