"""A club's pages, its door and its desk. To an outsider, the Back Room does not exist."""

from tests.security.cases import CHANGES, NO_SUCH_METHOD, Case, by, each, players, public
from tests.security.routes.events import DESK, DESK_ACTS, ORGANISERS, ORGANISERS_ACT
from tests.security.world import SEATED

_CLUB = "/clubs/$back_room"
_SETTINGS = "name=Renamed&kind=private"
_INSIDE = dict.fromkeys([*SEATED, "admin"], 200)
_DESK = players(404, owner=200, admin=200, opponent=403, suspended=403)
_DESK_ACTS = _DESK | by("owner", "admin")
_AT_THE_DOOR = players(404, elsewhere=302, **dict.fromkeys(_INSIDE, 302))
_MEMBERS_GO_IN = dict.fromkeys(SEATED, 302)


def desk(path, first, *more):
    """A case for each button."""
    return [
        Case(f"{_CLUB}/desk{path}", _DESK if body == first else None, _DESK_ACTS, body)
        for body in (first, *more)
    ]


CASES = [
    *public("/clubs", "/clubs/$regulars", "/clubs/$regulars/members"),
    Case("/clubs/new", ORGANISERS, ORGANISERS_ACT, _SETTINGS),
    Case(
        "/r/$room/club",
        players(302, owner=200, guest=403),
        players(302, guest=403, **by("owner")),
        _SETTINGS,
    ),
    Case(_CLUB, each(404, elsewhere=200, **_INSIDE), NO_SUCH_METHOD),
    Case(f"{_CLUB}/members", each(404, **_INSIDE), NO_SUCH_METHOD),
    Case("/clubs/$regulars/join", players(302), players(CHANGES, **_MEMBERS_GO_IN)),
    Case(f"{_CLUB}/join", _AT_THE_DOOR, _AT_THE_DOOR | by("elsewhere", "admin")),
    Case(
        f"{_CLUB}/join/$club_key",
        each(200, **_MEMBERS_GO_IN),
        each(CHANGES, stranger=200, guest=200, **_MEMBERS_GO_IN),
    ),
    Case(f"{_CLUB}/join/guessed", each(404, **_MEMBERS_GO_IN), each(404, **_MEMBERS_GO_IN)),
    # The owner cannot, since the other organiser is suspended.
    Case(f"{_CLUB}/leave", _AT_THE_DOOR, _AT_THE_DOOR | by("opponent", "suspended", "elsewhere")),
    *desk("", "act=approve&asker=extra", "act=decline&asker=extra"),
    *desk("/members/$opponent_id", "act=appoint", "act=remove&reason=Why"),
    *desk("/members/$suspended_id", "act=demote"),
    *desk("/members/$extra_id", "act=invite"),
    *desk("/invite", "act=renew", "act=end&ends_at=$link_day"),
    Case(
        f"{_CLUB}/desk/roster",
        _DESK | {"owner": 302, "admin": 302},
        _DESK_ACTS,
        "act=take&line=0&line=1&preview=$club_preview",
    ),
    Case(f"{_CLUB}/desk/invite", None, _DESK | by("admin"), "act=accounts&count=30"),
    *desk("/settings", _SETTINGS),
    Case(f"{_CLUB}/desk/log", _DESK, NO_SUCH_METHOD),
    Case("/clubs/$regulars/desk", DESK, DESK, "act=approve&asker=extra"),
    Case("/clubs/$regulars/desk/room", players(403, owner=302, admin=302), DESK_ACTS),
]
