"""Sets tournaments up, and plays them, through the same actions as the site."""

from django.utils import timezone

from accounts import audit
from games.engine.clocks import DAY
from games.engine.rosters.entries import RosterEntry
from games.jobs import sweep
from games.ladders import verify
from games.matches.models import Match
from games.matches.replay import first_difference
from games.notifications.models import Notice
from games.tournaments import organising, reports, roster, rulings, snapshot, starting, timing
from games.tournaments.effects import preview
from tests.support import ladders, tables


def create(organiser, format="swiss", now=None, **settings):
    chosen = {"name": "Winter Open", "game": "poker", "format": format, "seconds_per_move": DAY}
    return organising.create(organiser, chosen | settings, now or timezone.now())


def add(tournament, *players, now=None, only_invite=False):
    outcomes = _take_roster(tournament, players, now, only_invite)
    run(tournament, now)
    return [outcome.fate for outcome in outcomes]


def _take_roster(tournament, players, now, only_invite=False):
    lines = [RosterEntry(row, player.pk, "", None) for row, player in enumerate(players, 1)]
    by, now = tournament.organiser, now or timezone.now()
    return roster.take(tournament.pk, lines, only_invite, by, "Asked to", now)


def start(organiser, players, format="swiss", now=None, **settings):
    """They are seeded in the order given, unless they have ratings."""
    tournament = create(organiser, format, now, **settings)
    _take_roster(tournament, players, now)
    starting.start(tournament.pk, organiser, now or timezone.now())
    return run(tournament, now)


def run(tournament, now=None):
    """What the workers would do, short of timing anybody out."""
    now = now or timezone.now()
    tables.stay_up_until(now)
    for _ in range(2):
        ladders.follow_events(now)
        sweep.tend_tournaments(lambda: now)
    if tournament.ladder:
        ladders.tend(tournament.ladder, now)
    tournament.refresh_from_db()
    return tournament


def running(tournament):
    return list(
        Match.objects.filter(pairing_match__tournament=tournament, ended_at=None).order_by(
            "pairing_match"
        )
    )


def match_of(tournament, player):
    (match,) = (each for each in running(tournament) if player in seated(each))
    return match


def seated(match):
    return [seat.player for seat in match.seats.all()]


def beat(tournament, *best_first, now=None):
    match = ladders.end(match_of(tournament, best_first[0]), *best_first, now=now)
    run(tournament, now)
    return match


def favourites_win(tournament, now=None):
    """Every running match, by the order of the players' names."""
    for match in running(tournament):
        ladders.end(match, *sorted(seated(match), key=str), now=now)
    return run(tournament, now)


def play_out(tournament, now=None):
    while running(tournament):
        favourites_win(tournament, now)
    return tournament


def pairing_of(tournament, player, stage):
    return tournament.pairings.get(stage__number=stage, sides__player=player)


def rule(tournament, pairing, order, by=None, now=None):
    """`order` has a number for each player who does not forfeit, or is None to play again."""
    tournament.refresh_from_db()
    order = order and {player.pk: place for player, place in order.items()}
    by, now = by or tournament.organiser, now or timezone.now()
    effects = preview(tournament, pairing.pk, order, by)
    rulings.rule(tournament.pk, pairing.pk, order, effects.digest, by, "A mistake", now)
    run(tournament, now)
    return effects


def extend(tournament, seconds, reason, now):
    seen = timing.digest_of_deadline(tournament)
    timing.extend(tournament.pk, seconds, seen, tournament.organiser, reason, now)


def report(tournament):
    tournament.refresh_from_db()
    return reports.report_of(snapshot.read(tournament))


def stages(tournament):
    """Each as a sorted list of its tables, such as "ada bo", and its byes."""
    return [
        sorted([*(" ".join(sorted(table.players)) for table in stage.tables), *stage.byes])
        for stage in report(tournament).stages
    ]


def points(tournament):
    return {line.player: line.points for line in report(tournament).standings}


def places(tournament):
    return {line.player: line.place for line in report(tournament).standings}


def logged(tournament):
    return [line.text for line in audit.with_names(tournament.log)]


def news(player):
    told = Notice.objects.filter(player=player, kind=Notice.Kind.TOURNAMENT).order_by("pk")
    return [notice.subject.partition(": ")[2] for notice in told]


def assert_sound(tournament):
    matches = tournament.pairing_matches.values_list("match", flat=True)
    assert [first_difference(key) for key in matches] == [None] * len(matches)
    if tournament.ladder:
        assert verify.differences(tournament.ladder_id) == []
