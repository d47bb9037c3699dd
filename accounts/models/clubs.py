"""A write to a club's rows holds the club's lock, or for joining by play, its ladder's."""

import secrets
from datetime import datetime

from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.audit import AuditEntry
from accounts.models.players import Player

LINK_KEY_PATTERN = "[0-9a-f]{24}"


def new_link_key() -> str:
    return secrets.token_hex(12)


class Club(models.Model):
    # A season's end rewrites a ladder's members in one transaction.
    MOST_MEMBERS = 5000

    slug = models.CharField(_("name in its address"), max_length=40, unique=True)
    name = models.CharField(_("name"), max_length=60)
    about = models.CharField(_("description"), max_length=1000, blank=True)
    created_at = models.DateTimeField(_("created at"))

    by_invitation = models.BooleanField(_("by invitation"), default=False)
    needs_approval = models.BooleanField(_("newcomers need approval"), default=False)
    members_only = models.BooleanField(_("members only"), default=False)

    link_key = models.CharField(max_length=24, unique=True, default=new_link_key)
    link_ends_at = models.DateTimeField(_("link ends at"), null=True)
    link_accounts = models.PositiveSmallIntegerField(
        _("accounts that the link may still make"),
        default=0,
        help_text=_("While sign-up is by invitation."),
    )

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def link_path(self) -> str:
        return reverse("club_link", args=[self.slug, self.link_key])

    @property
    def log(self) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.about(self)

    @property
    def is_open_to_all(self) -> bool:
        """Anybody joins such a club just by playing on one of its ladders."""
        return not (self.by_invitation or self.needs_approval or self.members_only)

    def link_has_ended(self, now: datetime) -> bool:
        return self.link_ends_at is not None and self.link_ends_at <= now


class ClubMember(models.Model):
    """Kept when a player goes, so that a removal lasts."""

    class Status(models.TextChoices):
        INVITED = "invited", _("Invited")
        ASKING = "asking", _("Asking to join")
        JOINED = "joined", _("Joined")
        LEFT = "left", pgettext_lazy("status", "Left")
        REMOVED = "removed", _("Removed")

    club = models.ForeignKey(
        Club, models.CASCADE, verbose_name=_("club"), related_name="members", db_index=False
    )
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="club_memberships"
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.JOINED)
    is_organiser = models.BooleanField(_("organiser"), default=False)
    since = models.DateTimeField(_("since"), help_text=_("When the status last changed."))

    class Meta:
        verbose_name = _("club member")
        verbose_name_plural = _("club members")
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="club_member_once"),
            models.CheckConstraint(
                condition=Q(is_organiser=False) | Q(status="joined"), name="organiser_has_joined"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.club}: {self.player}"
