"""Rooms. Whoever has a code may come to the door, and only members get further."""

from tests.security.cases import ANYONE, CHANGES, NO_SUCH_METHOD, Case, by, each, players, public
from tests.security.world import SEATED, SERVICE

TERMS = "preset=quick&pace=now&bot_count=1&level=easy&out=Sing"


def members(answer):
    return dict.fromkeys(SEATED, answer)


def act(path, body, *rightful, room="room", **others):
    return Case(f"/r/${room}/{path}", each(302), each(302, **others | by(*rightful)), body)


CASES = [
    *public("/r"),
    Case("/r?code=$room", each(302), NO_SUCH_METHOD),
    Case("/r/new", ANYONE, each(CHANGES, suspended=200), "name=Newcomer"),
    Case("/r/no-such-room", each(404), each(404), "name=Newcomer"),
    Case("/r/$room", ANYONE, each(CHANGES, **members(302)), "name=Newcomer"),
    Case("/r/$locked_room", each(403, **members(200)), each(403, **members(302)), "name=Newcomer"),
    Case("/r/$room/room", each(302, **members(200)), NO_SUCH_METHOD),
    Case("/r/$playing_room/room", each(302, **members(200)), NO_SUCH_METHOD),
    *public("/r/$room/tv", "/r/$playing_room/tv"),
    Case("/r/$locked_room/tv", each(403, **members(200)), NO_SUCH_METHOD),
    Case(
        "/talk/$room_line",
        players(404, **members(200)),
        players(404, owner=200, **by("opponent", "suspended")),
        "note=Rude",
    ),
    act("deal", "", "owner"),
    act("terms", TERMS, "owner", **members(200)),
    act("chat", "text=Hello", "owner", "opponent", suspended=200),
    act("sit-out", "", *SEATED),
    act("leave", "", *SEATED),
    act("take-over", "", "opponent", room="forsaken_room"),
    act("lock", "", "owner"),
    act("lock", "unlock=", "owner", room="locked_room"),
    act("change-code", "", "owner"),
    act("remove", "member=$member", "owner"),
    act("skip", "member=$member", "owner"),
    act("readmit", "member=$removed_member", "owner"),
    act("give-back", "member=$lost_member&newcomer=$member", "owner"),
    act("webhook", f"webhook_url={SERVICE}/channel", "owner", **members(200)),
    act("stop", "", "owner", room="playing_room"),
]
