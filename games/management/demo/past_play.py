"""Plays matches in the past, and does meanwhile what the workers would have done."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import Player
from games.engine import bots
from games.jobs import bot_turns, match_events
from games.lobby import actions as lobby
from games.lobby.plans import TablePlan
from games.matches import chat, turns
from games.matches.models import Event, Match
from games.matches.queries import table_for
from games.matches.seat_view import match_view
from games.tournaments import director
from games.tournaments.models import Tournament

_SECONDS_A_MOVE = (5, 40)


class PastPlay:
    """Its time only goes forward, so that ledgers and logs are in order, and never past `end`."""

    def __init__(self, before: timedelta, end: datetime, rng: random.Random) -> None:
        self.now, self.end, self.rng = end - before, end, rng

    def skip_to(self, before_the_end: timedelta) -> None:
        self.now = max(self.now, self.end - before_the_end)

    def seat(self, players: Sequence[Player], plan: TablePlan) -> Match:
        host, *guests = players
        match_id = lobby.open_table(host, plan, self.now)
        for guest in guests:
            lobby.join(match_id, guest, "", self.now)
        return Match.objects.get(pk=match_id)

    def say(self, match: Match, player: Player, text: str) -> None:
        self._take_a_moment()
        chat.say(match.pk, player, text, self.now)

    def play_out(self, match: Match) -> None:
        while match.ended_at is None:
            self._move(match)
        self.follow_events()

    def play_into_round(self, match: Match, number: int) -> None:
        while match.ended_at is None and match.round_number < number:
            self._move(match)

    def leave_waiting(self, match: Match, player: Player) -> None:
        """Starts the clock afresh with a move, and plays on to the player's turn if they sit."""
        self._move(match)
        is_in = match.seats.filter(player=player, place=None)
        while match.turn_player_id != player.pk and is_in.exists():
            self._move(match)

    def follow_events(self) -> None:
        for key in Event.objects.exclude(due_at=None).order_by("pk").values_list("pk", flat=True):
            match_events.follow(key, self.now)
        due = Tournament.objects.filter(due_at__lte=self.now)
        for key in due.values_list("pk", flat=True):
            director.advance(key, lambda: self.now)

    def _move(self, match: Match) -> None:
        self._take_a_moment()
        if (mover := match.turn_player) is None:
            bot_turns.take_turn(match.pk, self.now, self.rng)
        else:
            view = match_view(table_for(match.pk, mover), mover)
            assert view.round is not None
            level, game = bots.DEFAULT_LEVEL, view.table.game
            move = bots.choose_move(level, game, view.round, self.rng)
            turns.move(match.pk, mover, view.table.version, move, self.now)
        match.refresh_from_db()

    def _take_a_moment(self) -> None:
        moment = timedelta(seconds=self.rng.randint(*_SECONDS_A_MOVE))
        self.now = min(self.now + moment, self.end)
