"""Ladders and tournaments."""

from tests.security.cases import (
    ANYONE,
    CHANGES,
    NO_SUCH_METHOD,
    PLAYERS,
    Case,
    by,
    players,
    public,
)

GAME = "preset=classic&seats=2&seconds_per_move=86400"
LADDER = "name=Renamed&open_challenges=10&rest_days=0&idle_days=90&season_pull=50"
TOURNAMENT = f"{GAME}&name=Renamed&format=swiss&cycles=1&best_of=1&half_point_byes=1"

ORGANISERS = players(403, owner=200, rival=200, admin=200)
ORGANISERS_ACT = players(403, **by("owner", "rival", "admin"))
DESK = players(403, owner=200, admin=200)
DESK_ACTS = players(403, **by("owner", "admin"))


def desk(path, first, *more, get=DESK):
    """A case for each button."""
    path = f"/tournaments/{path}"
    return [
        Case(path, get if body == first else None, DESK_ACTS, f"{body}&reason=Why")
        for body in (first, *more)
    ]


_LADDERS = [
    *public("/ladders", "/ladders/$club", "/ladders/$club/results"),
    *public("/ladders/$club/players/owner", "/ladders/$club/seasons", "/ladders/$club/seasons/1"),
    Case("/ladders/$club/standings.csv", PLAYERS, NO_SUCH_METHOD),
    Case("/ladders/$club/seasons/1.csv", PLAYERS, NO_SUCH_METHOD),
    Case("/ladders/$club/me", players(302), NO_SUCH_METHOD),
    # The suspended helps to run a club. The rival has one too, but not this one.
    Case(
        "/ladders/new?club=$regulars",
        ORGANISERS | {"suspended": 200},
        DESK_ACTS | {"rival": 200, "suspended": 200},
        f"{GAME}&{LADDER}&club=$regulars",
    ),
    # Suspension bars a ladder's tables, and not its list.
    Case(
        "/ladders/$closed_club/join",
        players(302),
        players(302, **by("owner", "opponent", "suspended")),
    ),
    Case(
        "/ladders/$club/leave", players(302), players(302, **by("owner", "opponent", "suspended"))
    ),
    Case(
        "/ladders/$club/keep-going",
        players(302),
        players(CHANGES, suspended=302),
        "wanted=1&seats=2&clock=86400",
    ),
    Case(
        "/ladders/duel/play",
        players(302),
        players(CHANGES, owner=302, suspended=302),
        "player=owner",
    ),
    Case("/ladders/$club/challenge", PLAYERS, players(CHANGES, suspended=200), "name="),
    Case("/ladders/$closed_club/challenge", None, players(200, **by("owner", "opponent")), "name="),
    Case("/ladders/$club/desk", DESK, DESK_ACTS, f"{LADDER}&reason=Why"),
    Case("/ladders/$club/desk/members", players(403, owner=302, admin=302), NO_SUCH_METHOD),
    Case("/ladders/$club/desk/matches", DESK, NO_SUCH_METHOD),
    Case("/ladders/$club/desk/matches/$stuck", DESK, DESK_ACTS, "winner=draw&reason=Why"),
    Case(
        "/ladders/$club/desk/end-season",
        players(403, owner=302, admin=302),
        DESK_ACTS,
        "season=2&reason=Why",
    ),
    Case("/ladders/$club/desk/report", DESK, NO_SUCH_METHOD),
    Case("/ladders/$club/desk/log", DESK, NO_SUCH_METHOD),
    Case("/m/$rated/rating", ANYONE, players(200, **by("owner", "admin")), "void=&reason=Why"),
]

_TOURNAMENTS = [
    *public("/tournaments", "/tournaments/$entering", "/tournaments/$running"),
    *public(*(f"/tournaments/$running/{page}" for page in ("pairings", "cross-table", "bracket"))),
    *public("/tournaments/$entering/log", "/tournaments/$running/players/owner"),
    *public("/tournaments/$running/results.json"),
    Case("/tournaments/new", ORGANISERS, ORGANISERS_ACT, TOURNAMENT),
    Case("/tournaments/new/estimate", NO_SUCH_METHOD, PLAYERS, TOURNAMENT),
    Case("/tournaments/$running/next", players(302), players(302)),
    Case("/tournaments/$open_event/entry", None, players(CHANGES, suspended=302), "act=enter"),
    Case(
        "/tournaments/$entering/entry",
        players(302, owner=200, opponent=200, suspended=200),
        players(302, **by("owner", "opponent", "suspended")),
        "act=leave&reason=Why",
    ),
    Case(
        "/tournaments/$entering/entry",
        None,
        players(302, owner=200, opponent=200, suspended=200),
        "act=enter",
    ),
    Case(
        "/tournaments/$entering/invitation/$roster_key",
        ANYONE,
        players(CHANGES, owner=200, opponent=200, suspended=200, guest=200),
        "act=enter",
    ),
    *desk("$entering/desk", "act=start", "act=announce&text=Hello", "act=cancel"),
    *desk(
        "$running/desk",
        "act=pause",
        "act=nudge&match=$tournament_match",
    ),
    *desk("$running/desk", "act=extend&count=9&digest=$deadline_digest", get=None),
    *desk("$paused/desk", "act=resume", get=None),
    *desk("$entering/desk/settings", f"{TOURNAMENT}&seen=$settings_digest"),
    *desk("$entering/desk/organisers", "act=add&helper=extra"),
    *desk("$drafted/desk/review", "act=publish&digest=$drafts_digest"),
    *desk("$drafted/desk/review", "act=swap&one=opponent&other=suspended", get=None),
    *desk("$entering/desk/players", "act=take_back&invitation=$roster_invitation"),
    *desk("$entering/desk/players/extra", "act=disqualify", "act=withdraw", "act=seed&seed=1"),
    *desk("$entering/desk/players/extra", "act=bye&stage=1", get=None),
    *desk(
        "$entering/desk/roster",
        "act=take&line=0&preview=$roster_preview",
        get=players(403, owner=302, admin=302),
    ),
    *desk(
        "$running/desk/tables/$pairing?result=again",
        "act=rule&digest=$ruling_digest",
        "act=add_time&mover=$mover",
    ),
]

CASES = [*_LADDERS, *_TOURNAMENTS]
