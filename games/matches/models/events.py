"""What has happened to a match."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.matches.models.play import Match
from games.matches.models.scheduled import Scheduled

# The events that advance a match's version.
IS_PLAY = Q(version__gt=0) & ~Q(kind__in=["clock", "resuming", "mention"])


class Event(Scheduled):
    """A change to a match. It stays due until a worker has followed it up."""

    class Kind(models.TextChoices):
        SEATS = "seats", _("Seats")
        DECLINED = "declined", _("Declined")
        CLOSED = "closed", _("Closed")
        START = "start", pgettext_lazy("event", "Start")
        BID = "bid", pgettext_lazy("event", "Bid")
        CALL = "call", pgettext_lazy("event", "Call")
        TIMEOUT = "timeout", _("Timeout")
        RESIGNATION = "resignation", _("Resignation")
        CALLED_OFF = "called_off", _("Called off")
        CLOCK = "clock", _("Clock")
        RESUMING = "resuming", _("Resuming")
        MENTION = "mention", _("Mention")

    match = models.ForeignKey(Match, models.CASCADE, verbose_name=_("match"), related_name="events")
    version = models.PositiveIntegerField(
        _("version"), help_text=_("The match's, after the change.")
    )
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    seat = models.PositiveSmallIntegerField(_("seat"), null=True)
    at = models.DateTimeField(_("time"))
    # Set only for a move made in person, so these two would give a standing order away.
    replier = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    # Only for a turn's first move.
    reply_seconds = models.PositiveIntegerField(null=True)

    class Meta(Scheduled.Meta):
        verbose_name = _("event")
        verbose_name_plural = _("events")
        indexes = [
            *Scheduled.Meta.indexes,
            models.Index(
                fields=["replier", "-at"], condition=Q(replier__isnull=False), name="event_replies"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "version"], condition=IS_PLAY, name="move_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.match_id}: {self.get_kind_display()}"
