"""A match and its seats."""

import secrets
import string
from collections.abc import Sequence
from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Club, Player
from games.matches.models.parties import Party
from games.matches.models.scheduled import Scheduled
from games.rules.catalogue import set_up
from games.rules.game import Game

ID_PATTERN = "[A-Za-z0-9]{8}"


def _random_text(length: int) -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(length))


def new_match_id() -> str:
    return _random_text(8)


def new_invitation_key() -> str:
    return _random_text(20)


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("status", "Open")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")


class Closure(models.TextChoices):
    """Why a match was not played out. These share `Match.outcome` with the rules' outcomes."""

    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    # Somebody whom it needed may not play at it any more.
    LAPSED = "lapsed"
    CALLED_OFF = "called_off"
    # By a tournament.
    ADJUDICATED = "adjudicated"
    STOPPED = "stopped"
    # By whoever runs its ladder.
    AWARDED = "awarded"


class Ruling(models.TextChoices):
    """Why a match's result is not the one that its play gave."""

    ADJUDICATED = "adjudicated", _("Adjudicated")
    AWARDED = "awarded", _("Awarded")
    CORRECTED = "corrected", _("Corrected")
    FORFEIT = "forfeit", _("Forfeit")
    VOID = "void", pgettext_lazy("status", "Void")


class Match(Scheduled):
    id = models.CharField(_("ID"), primary_key=True, max_length=8, default=new_match_id)
    game = models.CharField(_("game"), max_length=20)
    rules = models.JSONField(_("rules"))
    rules_version = models.PositiveSmallIntegerField(_("rules version"))
    seat_count = models.PositiveSmallIntegerField(_("seats"))
    seconds_per_move = models.PositiveIntegerField(_("seconds per move"))
    private = models.BooleanField(_("private"))
    invitation_key = models.CharField(max_length=20, default=new_invitation_key)
    host = models.ForeignKey(
        Player, models.PROTECT, verbose_name=pgettext_lazy("of a table", "host"), related_name="+"
    )
    rematch = models.ForeignKey(
        "self", models.SET_NULL, verbose_name=_("rematch"), null=True, related_name="+"
    )
    party = models.ForeignKey(
        Party, models.SET_NULL, verbose_name=_("party"), null=True, related_name="matches"
    )
    # Copied from the ladder, tournament or room that started it.
    club = models.ForeignKey(
        Club, models.PROTECT, verbose_name=_("club"), null=True, related_name="matches"
    )
    allows_vacation = models.BooleanField(_("allows vacation"), default=True)
    pauses_weekends = models.BooleanField(_("pauses weekends"), default=False)
    least_reliability = models.PositiveSmallIntegerField(
        _("least reliability"), default=0, help_text=_("Per cent.")
    )
    refereed = models.BooleanField(
        _("refereed"), default=False, help_text=_("Only officials add time, pause or call it off.")
    )
    rated = models.BooleanField(
        _("rated"), default=False, help_text=_("No bot sits, and a no-show loses.")
    )
    drawn = models.BooleanField(
        pgettext_lazy("seated by lot", "drawn"),
        default=False,
        help_text=_("The players did not choose each other."),
    )
    coach = models.BooleanField(_("odds coach"), default=False)
    # A tournament keeps these two copies current while the match runs.
    tournament_name = models.CharField(_("tournament"), max_length=80, blank=True)
    stage_deadline = models.DateTimeField(_("the stage’s deadline"), null=True)

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    outcome = models.CharField(_("outcome"), max_length=20, blank=True)
    ruling = models.CharField(_("ruling"), max_length=12, choices=Ruling, blank=True)
    version = models.PositiveIntegerField(_("version"), default=0)
    # Of the round that must be answered next, or in which the match ended.
    round_number = models.PositiveSmallIntegerField(_("round number"), default=0)
    # How many rounds have a result, and the version that the latest of them brought.
    rounds_ended = models.PositiveSmallIntegerField(_("rounds ended"), default=0)
    result_version = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(_("seat to move"), null=True)
    # Repeats the seat's player, so that "your turn" is one index scan. Null for a bot.
    turn_player = models.ForeignKey(
        Player,
        models.PROTECT,
        verbose_name=_("player to move"),
        null=True,
        related_name="+",
        db_index=False,
    )
    # The version at which the turn began. It has a move for each open round.
    turn_version = models.PositiveIntegerField(default=0)
    # When its clock started, which a call makes it do again.
    turn_started_at = models.DateTimeField(_("turn started at"), null=True)
    # How long after that the round to be answered came up.
    turn_round_came_up = models.DurationField(default=timedelta(0))
    # Copied as the turn starts, so that a change of settings moves no running deadline.
    turn_zone = models.CharField(max_length=64, blank=True)
    turn_quiet_from = models.TimeField(null=True)
    turn_quiet_until = models.TimeField(null=True)
    turn_weekend_zone = models.CharField(max_length=64, blank=True)
    # How much of a showdown the table had yet to watch as the turn started.
    turn_showdown = models.DurationField(default=timedelta(0))
    # The end of an open table's wait, or of the turn as last worked out. Lists sort by it, while
    # views and timeouts work it out afresh. `due_at` is when the sweep next looks.
    deadline = models.DateTimeField(_("deadline"), null=True)
    created_at = models.DateTimeField(_("created at"))
    ended_at = models.DateTimeField(_("ended at"), null=True)

    class Meta(Scheduled.Meta):
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            *Scheduled.Meta.indexes,
            models.Index(fields=["turn_player", "deadline"], name="match_turns"),
            models.Index(fields=["status", "private", "-created_at"], name="match_lobby"),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def waits_for_bot(self) -> bool:
        return self.turn is not None and self.turn_player_id is None

    @property
    def clock_version(self) -> int:
        """The version at which the running clock started."""
        return max(self.turn_version, self.result_version)

    def set_up_game(self) -> Game:
        return set_up(self.game, self.rules, self.seat_count)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, verbose_name=_("match"), related_name="seats")
    # Set at the start. Until then seats are in order of arrival.
    number = models.PositiveSmallIntegerField(_("number"), null=True)
    player = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("player"), null=True, related_name="seats"
    )
    bot_level = models.CharField(_("bot level"), max_length=10, blank=True)
    # False while the seat is held for somebody who has been challenged.
    accepted = models.BooleanField(_("accepted"), default=True)

    cards = models.PositiveSmallIntegerField(_("cards"), default=0)
    health = models.PositiveSmallIntegerField(pgettext_lazy("of a seat", "health"), null=True)
    # The official one. While a ruling stands, the one that play gave is kept beside it.
    place = models.PositiveSmallIntegerField(pgettext_lazy("in a result", "place"), null=True)
    place_as_played = models.PositiveSmallIntegerField(_("place as played"), null=True)
    has_moved = models.BooleanField(default=False)
    missed_last_turn = models.BooleanField(default=False)
    # Kept only in a refereed match, whose adjudication asks who stalled.
    seconds_taken = models.FloatField(default=0)
    # The delays of standing orders, which are not the player's doing.
    seconds_excused = models.FloatField(default=0)
    turns_taken = models.PositiveIntegerField(default=0)

    # A count of results. Only the player's own acts advance it: a tab left open has seen nothing.
    seen_round = models.PositiveSmallIntegerField(default=0)
    seen_at = models.DateTimeField(null=True)
    # The time of the last line of talk that the player has read.
    talk_read_at = models.DateTimeField(null=True)

    # Standing orders, by the number of an open round. They are as secret as a hand.
    orders = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_number_once"),
            models.UniqueConstraint(fields=["match", "player"], name="seat_player_once"),
            models.CheckConstraint(
                condition=Q(player__isnull=True) ^ Q(bot_level=""), name="seat_player_or_bot"
            ),
        ]

    def __str__(self) -> str:
        return _("Seat %(number)s of %(match)s") % {"number": self.number, "match": self.match_id}


def seat_of(seats: Sequence[Seat], player: Player | None) -> Seat | None:
    return next((seat for seat in seats if player and seat.player_id == player.pk), None)
