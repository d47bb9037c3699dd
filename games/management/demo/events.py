"""The demo's tournaments."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from games.engine.formats.event import Format
from games.ladders import access
from games.management.demo.cast import Cast
from games.management.demo.past_play import PastPlay
from games.management.demo.tables import CLOCK, QUICK, SUDDEN_DEATH
from games.matches.models import Match
from games.tournaments import entries, organising, starting
from games.tournaments.models import Tournament


def hold_cup(past: PastPlay, cast: Cast) -> None:
    cup = _start(
        past,
        cast,
        [cast.newcomer, *cast.regulars[4:]],
        name="Founders’ Cup",
        about="Where it all began.",
        format=Format.KNOCKOUT,
        rules=QUICK,
        ladder=access.named("poker"),
    )
    while match := _running(cup).first():
        past.play_out(match)


def start_swiss(past: PastPlay, cast: Cast) -> None:
    swiss = _start(
        past,
        cast,
        [cast.newcomer, *cast.regulars[:6]],
        name="Tall Tales Open",
        about="Seven players, so one has a bye in each stage. Each stage has a deadline.",
        format=Format.SWISS,
        rules=QUICK,
        ladder=access.named("poker"),
        stage_count=4,
        stage_seconds=3 * CLOCK,
        half_point_byes=1,
    )
    _play_first_stage(past, swiss)
    text = "Stage 2 is paired. At the deadline, an unfinished match goes to whoever is ahead."
    organising.announce(swiss.pk, text, cast.organiser, past.now)


def start_round_robin(past: PastPlay, cast: Cast) -> None:
    league = _start(
        past,
        cast,
        [cast.newcomer, *cast.regulars[5:]],
        name="High Noon League",
        about="Everybody duels everybody.",
        format=Format.ROUND_ROBIN,
        game="duel",
        ladder=access.named("duel"),
    )
    _play_first_stage(past, league)


def start_knockout(past: PastPlay, cast: Cast) -> None:
    knockout = _start(
        past,
        cast,
        cast.regulars[:4],
        name="Sudden Death Shield",
        about="One round settles a match, and each pairing is the best of three.",
        format=Format.KNOCKOUT,
        rules=SUDDEN_DEATH,
        best_of=3,
    )
    _play_first_stage(past, knockout)
    past.play_out(_running(knockout).get())


def start_double_knockout(past: PastPlay, cast: Cast) -> None:
    knockout = _start(
        past,
        cast,
        cast.regulars,
        name="Second Chance Trophy",
        about="Nobody is out until they have lost twice.",
        format=Format.DOUBLE_KNOCKOUT,
        rules=SUDDEN_DEATH | {"board": 3},
    )
    _play_first_stage(past, knockout)


def open_entries(past: PastPlay, cast: Cast) -> None:
    _create(
        past,
        cast,
        cast.regulars[2:7],
        name="Kitchen Table Classic",
        about="A Swiss at tables of three. There is room for you.",
        format=Format.SWISS,
        table_size=3,
        cap=12,
        starts_at=(past.end + timedelta(days=14)).replace(minute=0, second=0, microsecond=0),
    )


def _create(past: PastPlay, cast: Cast, field: Sequence[Player], **chosen: Any) -> Tournament:
    usual = {"game": "poker", "seconds_per_move": CLOCK}
    tournament = organising.create(cast.organiser, usual | chosen, past.now)
    for player in field:
        entries.enter(tournament.pk, player, "", past.now)
    return tournament


def _start(past: PastPlay, cast: Cast, field: Sequence[Player], **chosen: Any) -> Tournament:
    tournament = _create(past, cast, field, **chosen)
    starting.start(tournament.pk, cast.organiser, past.now)
    past.follow_events()
    return tournament


def _running(tournament: Tournament) -> QuerySet[Match]:
    running = Match.objects.filter(pairing_match__tournament=tournament, ended_at=None)
    return running.order_by("pairing_match")


def _play_first_stage(past: PastPlay, tournament: Tournament) -> None:
    while match := _running(tournament).filter(pairing_match__pairing__stage__number=1).first():
        past.play_out(match)
