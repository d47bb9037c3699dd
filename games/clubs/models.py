"""Every write to these rows holds the lock on their club."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, ClubMember
from games.matches.models import Scheduled
from games.notifications.models import new_key
from games.tournaments.models import Tournament

# Leaves room in a tournament's name for its date.
LONGEST_REPEAT_NAME = 55


class Period(models.TextChoices):
    WEEK = "week", _("Every week")
    MONTH = "month", _("Every month")


class Call(models.TextChoices):
    """What a tournament does about the club's members."""

    INVITE = "invite", _("Invite them all")
    ENTER = "enter", _("Enter them all")
    NOBODY = "nobody", _("Leave them to enter by themselves")


# Every sweep looks at these repeats.
HAS_WORK_AHEAD = models.Q(is_stopped=False) | models.Q(latest_is_called=False)


class Repeat(Scheduled):
    """A tournament that comes round again. Each one is a copy of the one before."""

    club = models.ForeignKey(Club, models.CASCADE, verbose_name=_("club"), related_name="repeats")
    name = models.CharField(_("name"), max_length=LONGEST_REPEAT_NAME)
    call = models.CharField(_("members"), max_length=10, choices=Call)
    is_stopped = models.BooleanField(_("stopped"), default=False)
    version = models.PositiveIntegerField(
        _("version"), default=0, help_text=_("Grows with every change.")
    )

    period = models.CharField(_("repeats"), max_length=10, choices=Period)
    time_zone = models.CharField(_("time zone"), max_length=64)
    counted_from = models.DateTimeField(
        _("counted from"), help_text=_("Every start has its day and its local time.")
    )
    next_at = models.DateTimeField(
        _("next start"), help_text=_("Of the first one that has not been made.")
    )

    latest = models.OneToOneField(
        Tournament, models.PROTECT, verbose_name=_("latest"), related_name="+"
    )
    latest_is_called = models.BooleanField(_("members called"), default=True)
    # The latest's, when `due_at` was worked out from it.
    seen_version = models.PositiveIntegerField(default=0)

    class Meta(Scheduled.Meta):
        verbose_name = _("repeating tournament")
        verbose_name_plural = _("repeating tournaments")
        indexes = [
            *Scheduled.Meta.indexes,
            models.Index(fields=["latest"], condition=HAS_WORK_AHEAD, name="repeat_work_ahead"),
        ]

    def __str__(self) -> str:
        return self.name


class Edition(models.Model):
    """One tournament of a repeat."""

    repeat = models.ForeignKey(
        Repeat,
        models.CASCADE,
        verbose_name=_("repeating tournament"),
        related_name="editions",
        db_index=False,
    )
    number = models.PositiveIntegerField(_("number"))
    tournament = models.OneToOneField(
        Tournament, models.CASCADE, verbose_name=_("tournament"), related_name="edition"
    )

    class Meta:
        verbose_name = _("edition")
        verbose_name_plural = _("editions")
        constraints = [models.UniqueConstraint(fields=["repeat", "number"], name="edition_once")]

    def __str__(self) -> str:
        return _("Edition %(number)s") % {"number": self.number}


class CalendarKey(models.Model):
    """The secret in a member's own address for the club's calendar."""

    member = models.OneToOneField(
        ClubMember, models.CASCADE, verbose_name=_("club member"), related_name="+"
    )
    key = models.CharField(max_length=32, unique=True, default=new_key)
    created_at = models.DateTimeField(_("created at"))

    class Meta:
        verbose_name = _("calendar address")
        verbose_name_plural = _("calendar addresses")

    def __str__(self) -> str:
        return _("Calendar address %(number)s") % {"number": self.pk}
