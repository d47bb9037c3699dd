"""A roster between its upload and its confirmation, and the organiser's choices about it."""

from base64 import b64decode, b64encode
from dataclasses import astuple, dataclass, field
from typing import Self

from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engine.rosters.columns import Role
from games.engine.rosters.entries import RosterEntry, Verdict
from games.engine.rosters.limits import MOST_COLUMNS
from games.engine.rosters.reading import Roster
from games.engine.rosters.rows import Column
from games.matches.errors import InvalidInput
from games.tournaments.roster import SitePlayers

_SALT = "roster"
TICKABLE = (Verdict.LISTED, Verdict.REPEATED, Verdict.UNTICKED)


@dataclass
class Preview:
    """Lines go by their positions. The file travels in the page, as a browser sends it once."""

    content: bytes
    roster: Roster
    unticked: set[int] = field(default_factory=set)
    # What the page before promised for the lines that are still ticked. None for a new sheet.
    promised: list[list[object]] | None = None

    def __post_init__(self) -> None:
        self.lines = self.roster.lines(self.unticked)
        self.entries: list[RosterEntry] = [line.entry for line in self.lines if line.entry]

    @classmethod
    def of_upload(cls, content: bytes) -> Self:
        return cls(content, Roster(content, SitePlayers()))

    @classmethod
    def sent_back(cls, sent: QueryDict) -> Self:
        try:
            file, sheet, boxes, shown = signing.loads(str(sent["preview"]), salt=_SALT)
        except (signing.BadSignature, ValueError):
            outdated = _("That preview is no longer valid. Send the roster again.")
            raise InvalidInput(outdated) from None
        content = b64decode(file)
        roster = Roster(content, SitePlayers(), sent.get("sheet", sheet))
        if roster.sheet != sheet:
            return cls(content, roster)
        # The organiser has seen them, and has answered.
        roster.doubts.clear()
        for column in roster.columns:
            if (role := sent.get(f"column-{column.number}")) in list(Role):
                roster.roles[column.number] = Role(role)
            elif role is not None:
                roster.roles.pop(column.number, None)
        ticked = set(sent.getlist("line"))
        unticked = {at for at in boxes if str(at) not in ticked}
        return cls(content, roster, unticked, [entry for at, entry in shown if at not in unticked])

    @property
    def is_as_promised(self) -> bool:
        """Not if a role has changed, or an account has, or a repeat now stands in for its first."""
        return self.promised == [list(astuple(entry)) for entry in self.entries]

    @property
    def columns(self) -> list[Column]:
        columns, roles = self.roster.columns, self.roster.roles
        first = sorted(columns, key=lambda column: column.number not in roles)
        return sorted(first[:MOST_COLUMNS])

    def signed(self) -> str:
        lines = list(enumerate(self.lines))
        boxes = [at for at, line in lines if line.verdict in TICKABLE]
        shown = [(at, astuple(line.entry)) for at, line in lines if line.entry]
        state = (b64encode(self.content).decode(), self.roster.sheet, boxes, shown)
        return signing.dumps(state, salt=_SALT, compress=True)
