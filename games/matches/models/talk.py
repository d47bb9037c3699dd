"""Who is at a table, and what they say."""

from django.db import models

from accounts.models import Player
from games.matches.models.play import Match


class ChatMessage(models.Model):
    LONGEST = 500

    match = models.ForeignKey(Match, models.CASCADE, related_name="messages")
    author = models.ForeignKey(Player, models.PROTECT, related_name="+")
    text = models.CharField(max_length=LONGEST)
    at = models.DateTimeField()
    removed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Message in {self.match_id}"


class Presence(models.Model):
    """An open socket of a seated player. It lapses by itself if its process dies."""

    socket = models.CharField(primary_key=True, max_length=100)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.socket
