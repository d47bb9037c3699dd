"""The admin site. It changes things only through the same actions as every other way in."""

from games.admin import clocks, ladders, matches, outbox, talk, tournaments

__all__ = ["clocks", "ladders", "matches", "outbox", "talk", "tournaments"]
