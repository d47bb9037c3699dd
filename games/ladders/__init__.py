"""Ladders: who is on them, their ratings, and the ledger that those come from."""
