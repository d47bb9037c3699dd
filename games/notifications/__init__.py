"""The outbox, from which all mail is sent."""
