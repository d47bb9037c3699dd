"""The socket of a table's page. It brings each move, and repeats the match's mark in between."""

import time
from collections import defaultdict

from django.http import QueryDict

from games.live import move_updates
from games.live.consumers import sockets_to_close
from games.live.periodic import PeriodicJob, in_thread
from games.live.present import PresentConsumer
from games.live.refusals import Refused
from games.matches.access import has_key, match_named
from games.matches.announce import match_group
from games.matches.errors import NotFound
from games.matches.progress import progress_of
from games.matches.queries import table_for
from liars.lib.broadcast import Hint

_LONGEST_SILENCE_SECONDS = 30
_LOOK_SECONDS = 1


class TableConsumer(PresentConsumer):
    match_id: str
    has_move_to_tell = False
    # By `time.monotonic`.
    next_repeat = 0.0

    def admit(self) -> list[str]:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        key = self.key = QueryDict(self.scope["query_string"]).get("key", "")
        try:
            table = table_for(self.match_id, self.player, key)
        except NotFound as unknown:
            raise Refused(403, unknown.code, str(unknown)) from None
        self.cookies: dict[str, str] = self.scope["cookies"]
        self.is_seated = table.you is not None
        # One lost hint must not cost a fast clock's whole turn. live.js expects this pace.
        self.repeat_seconds = min(_LONGEST_SILENCE_SECONDS, table.seconds_per_move / 5)
        if table.party_id:
            party = self.admit_to_party(table.party_id, is_playing=table.you_are_in)
            return [match_group(self.match_id), party]
        if table.private and not has_key(match_named(self.match_id), key):
            self.seat_needed_at = self.match_id
        return [match_group(self.match_id)]

    def check_may_watch(self) -> None:
        table_for(self.match_id, self.player, self.key)

    async def opened(self) -> None:
        await super().opened()
        self.until_closed.enter_context(_marks.including(self))
        _marks.hurry(self)

    def pass_on(self, hint: Hint) -> None:
        if hint == {"match": self.match_id, "kind": "play"}:
            self.has_move_to_tell = True
            _marks.hurry(self)
        else:
            super().pass_on(hint)


async def _tell_marks(sockets: list[TableConsumer]) -> None:
    now = time.monotonic()
    due = [each for each in sockets if each.has_move_to_tell or each.next_repeat <= now]
    kinds = {each: "play" if each.has_move_to_tell else "repeat" for each in due}
    if not due:
        return
    for socket in due:
        # If this fails, the next look sends the mark instead.
        socket.has_move_to_tell, socket.next_repeat = False, now
    messages = await in_thread(messages_for, kinds)
    for socket in due:
        socket.next_repeat = now + socket.repeat_seconds
    for socket, message in messages.items():
        socket.say(message)


def messages_for(kinds: dict[TableConsumer, str]) -> dict[TableConsumer, dict[str, str]]:
    """The match's mark for each, and for a player, the move that has just been made."""
    progress = progress_of({socket.match_id for socket in kinds})
    messages = {
        socket: {"match": socket.match_id, "kind": kind, "mark": progress[socket.match_id].mark}
        for socket, kind in kinds.items()
        if socket.match_id in progress
    }
    players = [socket for socket in messages if socket.is_seated and kinds[socket] == "play"]
    # An update shows a hand, so its session must be good now, and not only at the last check.
    signed_out = sockets_to_close(players) if players else {}
    tables = defaultdict(list)
    for socket in players:
        if socket not in signed_out:
            tables[socket.match_id].append(socket)
    for match_id, sockets in tables.items():
        for socket, update in move_updates.for_each(sockets, progress[match_id]).items():
            messages[socket] |= update
    return messages


_marks = PeriodicJob(_tell_marks, _LOOK_SECONDS)
