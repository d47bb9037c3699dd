"""Every route as an outsider: to a members-only club, and to a site that requires sign-in."""

import re

import pytest
from django.urls import resolve

from accounts import site
from accounts.models import Club
from games.clubs.queries import run_by
from games.ladders.models import Ladder, Seek
from games.matches.models import Match
from games.rooms.models import Room
from games.tournaments.models import Tournament
from tests.security.cases import SIGN_IN, Case
from tests.security.routes import CASES
from tests.support import clubs

pytestmark = pytest.mark.django_db
_CHANCE = re.compile(r'name="csrfmiddlewaretoken" value="\w+"|expires=[^;]+|\'Expires\': \'[^\']+')
# Of no ladder, tournament, match or room, but spelled as each may be.
_NO_SLUG, _NO_MATCH = "no-such-thing", "N0Match0"


@pytest.fixture
def hidden(walker):
    """What each hidden thing is called in an address, with the same for one that is not there."""
    world = walker.world
    ladders, matches = Ladder.objects.filter(club__in=run_by(world.owner)), Match.objects.all()
    events, rooms = Tournament.objects.filter(organiser=world.owner), Room.objects.all()
    club = clubs.private(world.owner, world.opponent, world.suspended, name="Secret Society")
    for things in (ladders, matches, events, rooms):
        things.update(club=club)
    Club.objects.filter(name__startswith="Home of").update(members_only=True)
    Seek.objects.update(member=ladders.first().members.get(player=world.owner))
    slugs = [each.slug for each in (*ladders, *events)]
    return {
        **dict.fromkeys([club.slug, *slugs], _NO_SLUG),
        **{match.pk: _NO_MATCH for match in matches},
        **{room.code: "-".join(reversed(room.code.split("-"))) for room in rooms},
    }


def named_in(path, hidden):
    return next((part for part in re.split("[/?]", path) if part in hidden), None)


def one_of_each_route(walker):
    """With its $names filled in. A table's key makes another case of it."""
    found = {}
    for case in CASES:
        path, _, query = (whole := walker.fill(case.path)).partition("?")
        found.setdefault((resolve(path).route, query), Case(whole, {}, {}, walker.fill(case.body)))
    return found.values()


def test_a_hidden_thing_answers_as_one_that_does_not_exist(walker, hidden):
    def answer(method, case, visitor, name, instead):
        asked = Case(case.path.replace(f"/{name}", f"/{instead}", 1), {}, {}, case.body)
        got = walker.send(method, asked, walker.credentials(asked, visitor))
        said = _CHANCE.sub("", f"{got.get('Location')} {got.text}")
        return got.answer, said.replace(instead, name)

    tried = 0
    for case in one_of_each_route(walker):
        # A mailed invitation is its own proof.
        if (name := named_in(case.path, hidden)) and "/invitation/" not in case.path:
            tried += 1
            for method, visitor in (("GET", "stranger"), ("GET", "rival"), ("POST", "rival")):
                real, missing = (
                    answer(method, case, visitor, name, n) for n in (name, hidden[name])
                )
                assert real == missing, (method, case.path, visitor)
    assert tried > 80


def test_no_other_page_names_a_hidden_thing(walker, hidden):
    def shown_to(visitor, paths):
        found = {}
        for case in (Case(path, {}, {}) for path in paths):
            page = walker.send("GET", case, walker.credentials(case, visitor)).whole
            found |= {
                name: case.path for name in hidden if re.search(f'(/|=|value="){name}[/"?#]', page)
            }
            found |= {name: case.path for name in names if name in page}
        return found

    names = ["Secret Society", "The Club", "Inner Circle", "Entering", "Drafted"]
    lists = ["/lobby", "/ladders", "/tournaments", "/players/owner", "/players/opponent"]
    others = [case.path for case in one_of_each_route(walker) if not named_in(case.path, hidden)]
    others = [path for path in others if not any(name in path for name in hidden)]
    assert shown_to("rival", {*lists, *others}) == shown_to("stranger", lists) == {}
    ids = walker.world.names
    assert shown_to("opponent", lists).keys() >= {ids["club"], ids["rated"], "Entering"}


# How each address starts that a stranger can still use. The walk's tables say what they get there.
STILL_OPEN = (
    *("/accounts/login/", "/accounts/signup/", "/accounts/logout/", "/accounts/inactive/"),
    *("/accounts/password/reset/", "/accounts/confirm-email/", "/accounts/2fa/authenticate/"),
    *("/accounts/discord/", "/accounts/google/", "/accounts/oidc/", "/accounts/display/"),
    *("/unsubscribe/", "/move/", "/tournaments/$entering/invitation/$roster_key"),
    *("/clubs/$back_room/join/", "/clubs/$regulars/calendar/"),
    *("/privacy", "/terms", "/manifest.webmanifest", "/service-worker.js", "/healthz", "/metrics"),
)


@pytest.fixture
def wall(walker):
    site.change({"requires_sign_in": True}, walker.world.players["admin"], "Just for us")


def test_a_site_that_requires_sign_in_shows_strangers_and_guests_only_the_way_in(walker, wall):
    wrong = {}
    for case in {case.path: case for case in reversed(CASES)}.values():
        for method, usual in (("GET", case.get), ("POST", case.post)):
            if case.is_api or case.path.startswith(STILL_OPEN):
                wanted = usual and usual["stranger"]
            else:
                wanted = SIGN_IN
            if (method, case.path) == ("GET", "/api/v1/openapi.json"):
                wanted = 401
            if wanted and (got := walker.visit(method, case, "stranger").answer) != wanted:
                wrong[method, case.path, "stranger"] = got
        is_a_guests_own = case.path == "/" or case.path.startswith(("/accounts/", *STILL_OPEN))
        is_closed = not (case.is_api or is_a_guests_own)
        if is_closed and (got := walker.visit("GET", case, "guest").answer) != SIGN_IN:
            wrong["GET", case.path, "guest"] = got
    assert wrong == {}


def test_a_link_with_the_wrong_key_shows_nothing_behind_the_wall(walker, wall):
    guess = Case(f"/tournaments/$entering/invitation/{'0' * 32}", {}, {})
    assert walker.visit("GET", guess, "stranger").answer == SIGN_IN


def test_an_account_passes_the_wall_and_can_read_the_schema(walker, wall):
    schema = Case("/api/v1/openapi.json", {}, {})
    assert walker.send("GET", schema, walker.cookies("spectator")).answer == 200
    for case in (schema, Case("/lobby", {}, {}), Case("/api/v1/ladders/$club", {}, {})):
        assert walker.visit("GET", case, "spectator").answer == 200
