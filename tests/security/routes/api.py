"""The API, to which each visitor but the stranger brings a token."""

from tests.security.cases import ANYONE, CHANGES, NO_SUCH_METHOD, Case, by, callers, each
from tests.security.world import SEATED

TOURNAMENT = '{"name": "New", "game": "poker", "format": "swiss", "seconds_per_move": 60}'
ORGANISER_ACTS = callers(403, **by("owner", "admin"))


def read(path, gets):
    return Case(f"/api/v1{path}", gets, NO_SUCH_METHOD)


def write(path, posts, body=""):
    return Case(f"/api/v1{path}", NO_SUCH_METHOD, posts, body)


def at_a_table(side, unseen):
    match, looks = f"/matches/${side}_playing", callers(unseen or 200, **dict.fromkeys(SEATED, 200))
    return [
        read(match, looks),
        read(f"{match}/legal-moves", looks),
        write(
            f"{match}/moves",
            callers(unseen or 403, opponent=409, suspended=409, **by("owner")),
            f'{{"version": ${side}_version, "move": "2xA"}}',
        ),
        write(f"{match}/resign", callers(unseen or 403, **by(*SEATED))),
    ]


_JOINS = callers(CHANGES, owner=409, opponent=409, suspended=403)

CASES = [
    *at_a_table("public", unseen=None),
    *at_a_table("private", unseen=404),
    read("/matches/$private_playing?key=$watch_key", callers(200)),
    write("/matches/$public_waiting/join", _JOINS),
    write("/matches/$private_waiting/join?key=$join_key", _JOINS),
    write("/matches/$private_waiting/join", callers(404, owner=409, opponent=409)),
    write("/matches", callers(CHANGES, suspended=403), '{"game": "poker"}'),
    read("/me", callers(200)),
    write("/me/bot", callers(403, **by("spectator", "rival", "admin"))),
    read("/ladders/$club", callers(200)),
    write("/tournaments", callers(403, **by("owner", "rival", "admin")), TOURNAMENT),
    read("/tournaments/$running", callers(200)),
    write("/tournaments/$entering/roster", ORGANISER_ACTS, "late@example.invalid"),
    write("/tournaments/$entering/start", ORGANISER_ACTS),
    write("/tournaments/$drafted/publish", ORGANISER_ACTS),
    Case("/api/v1/openapi.json", ANYONE, each(403)),
    Case("/api/v1/", each(404), each(403)),
]
