"""Who is at a table, and what they say."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.matches.models.parties import Party
from games.matches.models.play import Match


class ChatMessage(models.Model):
    LONGEST = 500

    # What is said at a party's table has both, and what is said on its own page has no match.
    match = models.ForeignKey(
        Match, models.CASCADE, verbose_name=_("match"), null=True, related_name="messages"
    )
    party = models.ForeignKey(
        Party, models.CASCADE, verbose_name=_("party"), null=True, related_name="messages"
    )
    author = models.ForeignKey(Player, models.PROTECT, verbose_name=_("author"), related_name="+")
    text = models.CharField(max_length=LONGEST)
    at = models.DateTimeField(_("time"))
    removed = models.BooleanField(_("removed"), default=False)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")

    def __str__(self) -> str:
        if self.match_id is None:
            return _("Message in party %(number)s") % {"number": self.party_id}
        return _("Message in %(match)s") % {"match": self.match_id}


class Presence(models.Model):
    """An open socket of a seated player or a partygoer. It lapses if its process dies."""

    socket = models.CharField(_("socket"), primary_key=True, max_length=100)
    match = models.ForeignKey(
        Match, models.CASCADE, verbose_name=_("match"), null=True, related_name="+"
    )
    party = models.ForeignKey(
        Party, models.CASCADE, verbose_name=_("party"), null=True, related_name="+"
    )
    player = models.ForeignKey(Player, models.CASCADE, verbose_name=_("player"), related_name="+")
    expires_at = models.DateTimeField(_("expires at"), db_index=True)

    class Meta:
        verbose_name = _("presence")
        verbose_name_plural = _("presences")

    def __str__(self) -> str:
        return self.socket
