"""What a table shows of its room, to a member."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from accounts.models import Player
from games.matches import parties
from games.matches.models import Match, Partygoer
from games.matches.table_view import TableView
from games.rooms import queries, score
from games.rooms.models import Member, Room

_LEADERS_SHOWN = 6
# A page with no socket shows by its requests that its player is here. This spares most a write.
_SEEN_EVERY = timedelta(minutes=1)


@dataclass(frozen=True)
class RoomAtTable:
    """What only some pages need is read when it is asked for."""

    room: Room
    viewer: Player
    talk_read_at: datetime | None
    table_id: str
    table_dealt_at: datetime
    now: datetime

    @property
    def has_dealt_since(self) -> bool:
        return self.room.dealt_at is not None and self.room.dealt_at > self.table_dealt_at

    @cached_property
    def match_on(self) -> str | None:
        return queries.match_for(self.room, self.viewer)

    @cached_property
    def member(self) -> Member | None:
        return queries.member_of(self.room, self.viewer)

    @property
    def plays_elsewhere(self) -> bool:
        seats = self.viewer.seats.filter(match=self.match_on, place=None)
        return seats.exists()

    @property
    def may_deal(self) -> bool:
        return queries.may_deal(queries.members(self.room, self.now), self.viewer)

    @property
    def score_in_brief(self) -> score.Board:
        """The leaders and the viewer, and one honour: this match's, if it won any."""
        board = score.score_of(self.room, self.now).tonight
        rest = board.lines[_LEADERS_SHOWN:]
        own = [line for line in rest if self.member and line.member_id == self.member.pk]
        honours = sorted(board.honours, key=lambda honour: honour.match_id != self.table_id)
        return score.Board(board.title, [*board.lines[:_LEADERS_SHOWN], *own], honours[:1])


def visit(table: TableView, viewer: Player | None, now: datetime) -> RoomAtTable | None:
    """None unless the table is a room's, and the viewer is in that room."""
    if table.party_id is None or viewer is None:
        return None
    theirs = Partygoer.objects.filter(party=table.party_id, player=viewer)
    if (partygoer := theirs.select_related("party__room").first()) is None:
        return None
    if partygoer.seen_at is None or now - partygoer.seen_at > _SEEN_EVERY:
        parties.note_seen(table.party_id, viewer, now)
    dealt_at = Match.objects.values_list("created_at", flat=True).get(pk=table.id)
    return RoomAtTable(
        partygoer.party.room, viewer, partygoer.talk_read_at, table.id, dealt_at, now
    )
