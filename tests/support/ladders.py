"""Sets ladders and their results up through the same actions as the site."""

from django.utils import timezone

from accounts.actions import create_scripted_player
from accounts.models import Club
from games.engine.clocks import DAY
from games.jobs import ladder_maintenance, match_events
from games.ladders import access, organising, verify
from games.matches import turns
from games.matches.models import Event
from games.notifications.models import Notice
from games.rules.catalogue import set_up
from tests.support import clubs, tables


def site_ladder(game="poker"):
    # A test that commits leaves the database empty, even of what migrations add.
    return next(ladder for ladder in access.site_ladders() if ladder.game == game)


def club(organiser, game="poker", seats=2, rules=None, clock=DAY, now=None, club=None, **settings):
    """A ladder of `club`, or else of a new open club. Its organiser is not on it."""
    game, settings = set_up(game, rules or {}, seats), {"name": "The Club", **settings}
    if club is None:
        name, by_invitation = (
            f"Home of {settings['name']}"[:60],
            settings.pop("by_invitation", False),
        )
        slug = f"home-{Club.objects.count() + 1}"
        club = clubs.create(organiser, name=name, slug=slug, by_invitation=by_invitation)
    ladder = organising.create(club.pk, organiser, game, clock, settings, now or timezone.now())
    ladder.members.filter(player=organiser).delete()
    return ladder


def players(count):
    return [create_scripted_player(f"p{number:02}") for number in range(count)]


def start(ladder, *players, **options):
    terms = {"game": ladder.game, "rules": ladder.rules, "ladder": ladder}
    return tables.start(*players, **terms | options)


def challenge(ladder, host, *guests, **options):
    terms = {"game": ladder.game, "rules": ladder.rules, "ladder": ladder, "seats": 1 + len(guests)}
    return tables.open_table(host, challenged=guests, **terms | options)


def end(match, *best_first, now=None):
    """By resignations, and without what follows."""
    for loser in best_first[:0:-1]:
        turns.resign(match.pk, loser, now or timezone.now())
    match.refresh_from_db()
    return match


def follow_events(now=None):
    for key in Event.objects.exclude(due_at=None).order_by("pk").values_list("pk", flat=True):
        match_events.follow(key, now or timezone.now())


def result(ladder, *best_first, now=None, **options):
    match = end(start(ladder, *best_first, now=now, **options), *best_first, now=now)
    follow_events(now)
    ladder.refresh_from_db()
    return match


def tend(ladder, now=None):
    now = now or timezone.now()
    tables.stay_up_until(now)
    ladder_maintenance.tend(ladder.pk, now)
    ladder.refresh_from_db()


def member(ladder, player):
    return ladder.members.get(player=player)


def ratings(ladder, *players):
    return [member(ladder, player).rating for player in players]


def news(player):
    told = Notice.objects.filter(player=player, kind=Notice.Kind.LADDER).order_by("pk")
    return [f"{notice.subject}. {notice.body} {notice.reason}".strip() for notice in told]


def assert_sound(ladder):
    assert verify.differences(ladder.pk) == []
