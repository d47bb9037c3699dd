"""The record of a match."""

import secrets
import string
from collections.abc import Sequence
from functools import cached_property

from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.rules.catalogue import set_up
from games.rules.game import Game
from games.rules.state import PlacedBid

ID_PATTERN = "[A-Za-z0-9]{8}"


def _random_text(length: int) -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(length))


def new_match_id() -> str:
    return _random_text(8)


def new_invitation_key() -> str:
    return _random_text(20)


class Scheduled(models.Model):
    """A row with work pending. A sweep claims it at `due_at`, which is null once it is done."""

    due_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="%(class)s_due")
        ]


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class Closure(models.TextChoices):
    """Why a match was not played out. These share `Match.outcome` with the rules' outcomes."""

    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    CALLED_OFF = "called_off"
    # By a tournament, which keeps the result.
    ADJUDICATED = "adjudicated"
    STOPPED = "stopped"


class Match(Scheduled):
    id = models.CharField(primary_key=True, max_length=8, default=new_match_id)
    game = models.CharField(max_length=20)
    rules = models.JSONField()
    rules_version = models.PositiveSmallIntegerField()
    seat_count = models.PositiveSmallIntegerField()
    seconds_per_move = models.PositiveIntegerField()
    private = models.BooleanField()
    invitation_key = models.CharField(max_length=20, default=new_invitation_key)
    host = models.ForeignKey(Player, models.PROTECT, related_name="+")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    allows_vacation = models.BooleanField(default=True)
    pauses_weekends = models.BooleanField(default=False)
    least_reliability = models.PositiveSmallIntegerField(default=0, help_text="Per cent.")
    refereed = models.BooleanField(
        default=False, help_text="Only officials add time, pause or call it off."
    )
    rated = models.BooleanField(default=False, help_text="No bot sits, and a no-show loses.")
    drawn = models.BooleanField(default=False, help_text="The players did not choose each other.")
    coach = models.BooleanField("odds coach", default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    outcome = models.CharField(max_length=20, blank=True)
    version = models.PositiveIntegerField(default=0)
    round_number = models.PositiveSmallIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(null=True)
    # Repeats the seat's player, so that "your turn" is one index scan. Null for a bot.
    turn_player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", db_index=False
    )
    turn_started_at = models.DateTimeField(null=True)
    # Copied as the turn starts, so that a change of settings moves no running deadline.
    turn_zone = models.CharField(max_length=64, blank=True)
    turn_quiet_from = models.TimeField(null=True)
    turn_quiet_until = models.TimeField(null=True)
    turn_weekend_zone = models.CharField(max_length=64, blank=True)
    # The end of an open table's wait, or of the turn as last worked out. Lists sort by it, while
    # views and timeouts work it out afresh. `due_at` is when the sweep next looks.
    deadline = models.DateTimeField(null=True)
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta(Scheduled.Meta):
        verbose_name_plural = "matches"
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

    def set_up_game(self) -> Game:
        return set_up(self.game, self.rules, self.seat_count)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    # Drawn at the start. Until then seats are in order of arrival.
    number = models.PositiveSmallIntegerField(null=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    bot_level = models.CharField(max_length=10, blank=True)
    # False while the seat is held for somebody who has been challenged.
    accepted = models.BooleanField(default=True)

    cards = models.PositiveSmallIntegerField(default=0)
    health = models.PositiveSmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    has_moved = models.BooleanField(default=False)
    missed_last_turn = models.BooleanField(default=False)
    # Kept only in a refereed match, whose adjudication asks who stalled.
    seconds_taken = models.FloatField(default=0)
    turns_taken = models.PositiveIntegerField(default=0)

    # Advanced only by something the player does: a tab left open has seen nothing.
    seen_round = models.PositiveSmallIntegerField(default=0)
    seen_at = models.DateTimeField(null=True)

    # A standing order, which is as secret as a hand. It holds only during its round.
    order_round = models.PositiveSmallIntegerField(null=True)
    order_call_from = models.CharField(max_length=12, blank=True)
    order_raise_to = models.CharField(max_length=12, blank=True)

    class Meta:
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_number_once"),
            models.UniqueConstraint(fields=["match", "player"], name="seat_player_once"),
            models.CheckConstraint(
                condition=Q(player__isnull=True) ^ Q(bot_level=""), name="seat_player_or_bot"
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"


def seat_of(seats: Sequence[Seat], player: Player | None) -> Seat | None:
    return next((seat for seat in seats if player and seat.player_id == player.pk), None)


class Round(models.Model):
    """One deal. `hands` is hidden: it leaves this app only through a view."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    opener = models.PositiveSmallIntegerField()
    hands = models.JSONField()
    board = models.JSONField()
    health = models.JSONField(help_text="Each seat's, as the round began.")
    ending = models.CharField(max_length=12, blank=True)
    ended_by = models.PositiveSmallIntegerField(null=True)
    loser = models.PositiveSmallIntegerField(null=True)
    went_out = models.PositiveSmallIntegerField(null=True)
    # Set only by a call, which shows the cards. A player's figures are counted from these.
    called_seat = models.PositiveSmallIntegerField(null=True)
    called_bid_was_true = models.BooleanField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="round_once")]

    def __str__(self) -> str:
        return f"Round {self.number} of {self.match_id}"

    @cached_property
    def placed_bids(self) -> tuple[PlacedBid, ...]:
        return tuple(PlacedBid(bid.seat, bid.code) for bid in self.bids.all())


class Bid(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="bids")
    position = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=12)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["round", "position"], name="bid_once")]

    def __str__(self) -> str:
        return self.code


# The events that advance a match's version.
IS_PLAY = Q(version__gt=0) & ~Q(kind__in=["clock", "resuming", "mention"])


class Event(Scheduled):
    """A change to a match. It stays due until its aftermath has run."""

    class Kind(models.TextChoices):
        SEATS = "seats"
        DECLINED = "declined"
        CLOSED = "closed"
        START = "start"
        BID = "bid"
        CALL = "call"
        TIMEOUT = "timeout"
        RESIGNATION = "resignation"
        CALLED_OFF = "called_off"
        CLOCK = "clock"
        RESUMING = "resuming"
        MENTION = "mention"

    match = models.ForeignKey(Match, models.CASCADE, related_name="events")
    version = models.PositiveIntegerField(help_text="The match's, after the change.")
    kind = models.CharField(max_length=12, choices=Kind)
    seat = models.PositiveSmallIntegerField(null=True)
    at = models.DateTimeField()
    # Set only for a move made in person, so these two would give a standing order away.
    replier = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    reply_seconds = models.PositiveIntegerField(null=True)

    class Meta(Scheduled.Meta):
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
        return f"{self.kind} in {self.match_id}"
