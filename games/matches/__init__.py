"""The record of every match, and the turn service that writes it."""
