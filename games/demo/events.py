"""The demo's tournaments."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from games.demo.cast import Cast
from games.demo.playhouse import Playhouse
from games.demo.tables import CLOCK, QUICK, SUDDEN_DEATH
from games.formats.event import Format
from games.ladders import access
from games.matches.models import Match
from games.tournaments import entries, organising, starting
from games.tournaments.models import Tournament


def hold_cup(house: Playhouse, cast: Cast) -> None:
    cup = _start(
        house,
        cast,
        [cast.newcomer, *cast.regulars[4:]],
        name="Founders’ Cup",
        about="Where it all began.",
        format=Format.KNOCKOUT,
        rules=QUICK,
        ladder=access.named("poker"),
    )
    while match := _running(cup).first():
        house.play_out(match)


def start_swiss(house: Playhouse, cast: Cast) -> None:
    swiss = _start(
        house,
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
    _play_first_stage(house, swiss)
    text = "Stage 2 is paired. A match that is still running at the deadline is adjudicated."
    organising.announce(swiss.pk, text, cast.organiser, house.now)


def start_round_robin(house: Playhouse, cast: Cast) -> None:
    league = _start(
        house,
        cast,
        [cast.newcomer, *cast.regulars[5:]],
        name="High Noon League",
        about="Everybody duels everybody.",
        format=Format.ROUND_ROBIN,
        game="duel",
        ladder=access.named("duel"),
    )
    _play_first_stage(house, league)


def start_knockout(house: Playhouse, cast: Cast) -> None:
    knockout = _start(
        house,
        cast,
        cast.regulars[:4],
        name="Sudden Death Shield",
        about="One round settles a match, and each pairing is the best of three.",
        format=Format.KNOCKOUT,
        rules=SUDDEN_DEATH,
        best_of=3,
    )
    _play_first_stage(house, knockout)
    house.play_out(_running(knockout).get())


def start_double_knockout(house: Playhouse, cast: Cast) -> None:
    knockout = _start(
        house,
        cast,
        cast.regulars,
        name="Second Chance Trophy",
        about="Nobody is out until they have lost twice.",
        format=Format.DOUBLE_KNOCKOUT,
        rules=SUDDEN_DEATH | {"board": 3},
    )
    _play_first_stage(house, knockout)


def open_entries(house: Playhouse, cast: Cast) -> None:
    _create(
        house,
        cast,
        cast.regulars[2:7],
        name="Kitchen Table Classic",
        about="A Swiss at tables of three. There is room for you.",
        format=Format.SWISS,
        table_size=3,
        cap=12,
        starts_at=(house.end + timedelta(days=14)).replace(minute=0, second=0, microsecond=0),
    )


def _create(house: Playhouse, cast: Cast, field: Sequence[Player], **chosen: Any) -> Tournament:
    usual = {"game": "poker", "seconds_per_move": CLOCK}
    tournament = organising.create(cast.organiser, usual | chosen, house.now)
    for player in field:
        entries.enter(tournament.pk, player, "", house.now)
    return tournament


def _start(house: Playhouse, cast: Cast, field: Sequence[Player], **chosen: Any) -> Tournament:
    tournament = _create(house, cast, field, **chosen)
    starting.start(tournament.pk, cast.organiser, house.now)
    house.follow_events()
    return tournament


def _running(tournament: Tournament) -> QuerySet[Match]:
    return Match.objects.filter(bout__tournament=tournament, ended_at=None).order_by("bout")


def _play_first_stage(house: Playhouse, tournament: Tournament) -> None:
    while match := _running(tournament).filter(bout__pairing__stage__number=1).first():
        house.play_out(match)
