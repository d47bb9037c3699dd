"""Tables, the lobby, and the pages that anyone can read."""

from tests.security.cases import (
    ANYONE,
    CHANGES,
    NO_SUCH_METHOD,
    PLAYERS,
    SIGN_IN,
    Case,
    by,
    each,
    players,
    public,
)
from tests.security.world import SEATED

NEW_TABLE = "preset=classic&seats=2&seconds_per_move=86400&opponents=lobby"


def at_a_table(side, unseen):
    """`unseen` is the answer for those who have no seat, if it hides the table from them."""

    def look(table, path, status=200, hidden=unseen):
        gets = each(hidden or status, **dict.fromkeys(SEATED, status))
        if hidden and not path:
            gets["stranger"] = SIGN_IN
        return Case(f"/m/${side}_{table}{path}", gets, NO_SUCH_METHOD)

    def act(table, path, body, *rightful):
        seated = {"owner", "opponent"} if table in ("waiting", "ended") else SEATED
        posts = players(unseen or 302, **dict.fromkeys(seated, 302) | by(*rightful))
        return Case(f"/m/${side}_{table}/{path}", each(302), posts, body)

    version, readers = f"version=${side}_version", dict.fromkeys(SEATED, 200)
    return [
        look("playing", ""),
        look("playing", "/updates", hidden=unseen and 302),
        look("playing", "/mark?shown=a-guess", 205, hidden=None),
        look("playing", "/rounds/1", 404),
        look("finished", "/rounds/1"),
        look("playing", "/review", 409),
        look("playing", "/review.json", 409),
        *(look("finished", f"/review{end}") for end in ("", "/1", "/1/1", ".json")),
        act("playing", "move", f"{version}&move=2xA", "owner"),
        act("playing", "order", "round=1&call_from=three aces", "opponent", "suspended"),
        act("playing", "give-time", f"{version}&seconds=60", "opponent", "suspended"),
        act("playing", "propose", "kind=pause", *SEATED),
        act("offered", "answer", f"offer=${side}_offer", *SEATED),
        act("playing", "resign", "", *SEATED),
        act("finished", "seen", "round=1", *SEATED),
        act("playing", "chat/read", f"after=${side}_message", *SEATED),
        act("waiting", "leave", "", "owner", "opponent"),
        act("waiting", "add-bot", "level=easy", "owner"),
        act("waiting", "start", "", "owner"),
        act("ended", "rematch", "", "owner", "opponent"),
        act("finished", "rematch", ""),
        Case(
            f"/m/${side}_playing/chat",
            each(302),
            players(unseen or 200, suspended=200, **by("owner", "opponent")),
            "text=Hello",
        ),
        Case(
            f"/m/${side}_playing/chat/${side}_message",
            players(unseen or 200, **readers),
            players(unseen or CHANGES, opponent=200, **by("owner", "suspended")),
            "note=Rude",
        ),
    ]


_JOINS = players(CHANGES, owner=302, opponent=302, suspended=302)

CASES = [
    *at_a_table("public", unseen=None),
    *at_a_table("private", unseen=404),
    Case("/m/$public_playing?from=notice", PLAYERS, NO_SUCH_METHOD),
    Case("/m/$private_playing?key=$watch_key", ANYONE, NO_SUCH_METHOD),
    Case("/m/$private_playing?key=$join_key", each(404, **dict.fromkeys(SEATED, 200)), each(405)),
    Case("/m/$private_waiting", players(404, owner=200, opponent=200), NO_SUCH_METHOD),
    Case("/m/$public_playing/chat/$private_message", players(302), players(302), "note=Rude"),
    Case("/m/$public_waiting/join", each(302), _JOINS),
    Case("/m/$private_waiting/join", each(302), _JOINS, "key=$join_key"),
    Case("/m/$private_waiting/join", None, players(404, owner=302, opponent=302)),
    Case("/m/$public_waiting/join", None, _JOINS | by("stranger"), "name=Newcomer"),
    Case("/m/$private_waiting/join", None, each(404, owner=302, opponent=302), "name=Newcomer"),
    Case("/m/$room_match", players(404, **dict.fromkeys(SEATED, 200)), NO_SUCH_METHOD),
    Case(
        "/m/$room_match/chat",
        each(302),
        players(404, suspended=200, **by("owner", "opponent")),
        "text=Hello",
    ),
    Case("/new", ANYONE, each(CHANGES, stranger=200, suspended=200), NEW_TABLE),
    Case("/new/estimate", NO_SUCH_METHOD, ANYONE, NEW_TABLE),
    Case("/new/bot", each(302), each(CHANGES, suspended=302), "preset=classic"),
    Case(
        "/moderation",
        players(403, admin=200),
        players(403, **by("admin")),
        "message=$public_message&verdict=removed&days=7&reason=Rude",
    ),
    Case("/moderation", None, players(403, **by("admin")), "pardon=suspended&reason=Sorry"),
    Case("/players/extra/report", PLAYERS, players(CHANGES), "note=Cheats"),
    Case(
        "/moderation",
        None,
        players(403, **by("admin")),
        "player=$extra_id&verdict=dismissed&reason=No",
    ),
    Case("/players/extra/relation", players(302), players(CHANGES), "add=block"),
    *public("/", "/lobby", "/players/owner", "/manifest.webmanifest", "/service-worker.js"),
    *public("/rules/poker", "/rules/duel", "/odds", "/odds/duel"),
    *public("/learn", "/learn/poker", "/learn/duel"),
    Case("/healthz", ANYONE, ANYONE),
    Case("/metrics", each(401), NO_SUCH_METHOD),
]
