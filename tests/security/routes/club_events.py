"""A club's announcements, webhook, calendar and tournaments."""

from tests.security.cases import ANYONE, NO_SUCH_METHOD, Case, by, each, players, public
from tests.security.routes.events import DESK, DESK_ACTS, TOURNAMENT, desk

_NEWS = "/clubs/$regulars/desk/news"

CASES = [
    *public("/clubs/$regulars/announcements", "/clubs/$regulars/calendar.ics"),
    *public("/clubs/$regulars/calendar/$calendar_key.ics"),
    Case(
        "/clubs/$regulars/calendar",
        ANYONE,
        each(200, **by("owner", "opponent", "suspended")),
        "act=renew",
    ),
    Case(_NEWS, DESK, DESK_ACTS, "act=announce&text=Hello"),
    Case(_NEWS, None, DESK_ACTS, "act=take_down&announcement=$club_announcement"),
    Case(_NEWS, None, DESK_ACTS, "act=connect&webhook_url=https://service.invalid/new"),
    Case(_NEWS, None, DESK_ACTS, "act=disconnect"),
    Case("/tournaments/new?club=$regulars", DESK, DESK_ACTS, f"{TOURNAMENT}&call=enter"),
    *desk("$monthly/desk", "act=take_down&announcement=$monthly_announcement", get=None),
    *desk("$monthly/desk/club", "call=invite", get=NO_SUCH_METHOD),
    *desk(
        "$monthly/desk/repeats",
        "act=save&name=Weekly&period=week&call=enter&next_at=$next_start",
        "act=stop",
    ),
    Case("/tournaments/$monthly/entry", None, players(302, **by("owner", "opponent")), "act=enter"),
]
