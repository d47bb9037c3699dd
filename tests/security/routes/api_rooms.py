"""Rooms in the API. Whoever has a code may join, and only members get further."""

from tests.security.cases import CHANGES, Case, by, callers
from tests.security.routes.api import read, write
from tests.security.world import SEATED

MEMBERS_READ = callers(403, **dict.fromkeys(SEATED, 200))

CASES = [
    Case("/api/v1/rooms", callers(200), callers(CHANGES, suspended=403), "{}"),
    read("/rooms/$room", MEMBERS_READ),
    read("/rooms/$playing_room", MEMBERS_READ),
    read("/rooms/otter-otter-otter", callers(404)),
    write("/rooms/$room/join", callers(CHANGES)),
    write("/rooms/$locked_room/join", callers(403, **by(*SEATED))),
    write("/rooms/$room/leave", callers(403, **by(*SEATED))),
    write("/rooms/$room/deal", callers(403, **by("owner"))),
    write("/rooms/$playing_room/deal", callers(403, owner=409)),
    write("/rooms/$room/sit-out", callers(403, **by(*SEATED)), "{}"),
    write("/rooms/$room/terms", callers(403, **by("owner")), '{"pace": "days"}'),
]
