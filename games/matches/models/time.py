"""What stops clocks."""

from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.engine.clocks import Reason
from games.matches.models.play import Match

_REASONS = {
    Reason.OUTAGE: _("Outage"),
    Reason.SITE_PAUSE: _("Site pause"),
    Reason.OFFICIAL_PAUSE: _("Official pause"),
    Reason.PAUSE: _("Agreed pause"),
    Reason.VACATION: _("Vacation"),
    Reason.AUTOMATIC_VACATION: _("Automatic vacation"),
    Reason.GIFT: _("Gift of time"),
    Reason.QUIET_HOURS: _("Quiet hours"),
    Reason.WEEKEND: _("Weekend"),
    Reason.SHOWDOWN: _("Showdown"),
}


class Heartbeat(models.Model):
    """One row: the last moment at which the site is known to have been able to take a move."""

    at = models.DateTimeField(_("time"))
    is_rehearsal = models.BooleanField(
        _("rehearsal"), default=False, help_text=_("A restored copy, which is not the real site.")
    )
    has_seen_proxy = models.BooleanField(
        _("has seen the proxy"), default=False, help_text=_("The clocks then depend on it.")
    )

    class Meta:
        verbose_name = _("heartbeat")
        verbose_name_plural = _("heartbeats")

    def __str__(self) -> str:
        return _("Heartbeat at %(when)s") % {"when": f"{self.at:%Y-%m-%d %H:%M:%S}"}


class ClockCredit(models.Model):
    """A stored `clocks.Credit`: for one player, one match, or (with neither) the whole site."""

    reason = models.CharField(
        _("reason"), max_length=20, choices=[(r.value, _REASONS[r]) for r in Reason]
    )
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), null=True, related_name="+"
    )
    match = models.ForeignKey(
        Match, models.CASCADE, verbose_name=_("match"), null=True, related_name="+"
    )
    starts_at = models.DateTimeField(_("starts at"))
    ends_at = models.DateTimeField(_("ends at"))
    open_ended = models.BooleanField(_("open-ended"), default=False)
    # A gift is for one run of a turn's clock, which started at this version.
    version = models.PositiveIntegerField(_("version"), null=True)
    added_seconds = models.PositiveIntegerField(_("added seconds"), default=0)
    extra_days = models.PositiveSmallIntegerField(
        _("extra days"), default=0, help_text=_("Charged for a vacation.")
    )

    class Meta:
        verbose_name = _("clock credit")
        verbose_name_plural = _("clocks and pauses")
        indexes = [
            models.Index(
                fields=["ends_at"], condition=Q(player=None, match=None), name="credit_site_wide"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_reason_display()}, {self.starts_at:%Y-%m-%d %H:%M}"


class Offer(models.Model):
    """Something that takes effect once every player who is still in has agreed to it."""

    class Kind(models.TextChoices):
        PAUSE = "pause", pgettext_lazy("offer", "Pause")
        RESUME = "resume", pgettext_lazy("offer", "Resume")
        CALL_OFF = "call_off", pgettext_lazy("offer", "Call off")

    match = models.ForeignKey(Match, models.CASCADE, verbose_name=_("match"), related_name="offers")
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    until = models.DateTimeField(
        _("until"), null=True, help_text=_("For a pause. Null until anyone resumes.")
    )
    agreed = models.JSONField(_("agreed"), help_text=_("Seat numbers, the offerer's first."))
    rounds_ended = models.PositiveSmallIntegerField(_("rounds ended"))
    # Brought forward if it is declined or lapses sooner. The row stays, so that its maker is told.
    expires_at = models.DateTimeField(_("expires at"))
    declined_by = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("declined by"), null=True, related_name="+"
    )

    class Meta:
        verbose_name = _("offer")
        verbose_name_plural = _("offers")

    def __str__(self) -> str:
        return f"{self.match_id}: {self.get_kind_display()}"

    def stands_at(self, now: datetime) -> bool:
        """An offer to call off lapses when a round ends, or whoever lost that would take it up."""
        is_fresh = self.kind != self.Kind.CALL_OFF or self.rounds_ended == self.match.rounds_ended
        return is_fresh and now < self.expires_at
