"""Gathers a player's facts into one letter, which every channel then lays out in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.notifications import wording
from games.notifications.facts import Fact
from games.notifications.models import Notice

Kind = Notice.Kind
_BY_URGENCY = [
    Kind.LOW_TIME,
    Kind.RESUMING,
    Kind.TIMEOUT,
    Kind.PENALTY,
    Kind.VACATION,
    Kind.NUDGE,
    Kind.YOUR_TURN,
    Kind.STAGE_ENDING,
    Kind.CHALLENGE,
    Kind.OFFER,
    Kind.OFFER_ENDED,
    Kind.DECLINED,
    Kind.ENDED,
    Kind.RATED,
    Kind.TOURNAMENT,
    Kind.CLUB,
    Kind.LADDER,
    Kind.REPORT,
    Kind.MENTION,
    Kind.PAUSED,
    Kind.STARTED,
    Kind.TEST,
]


@dataclass
class Entry:
    """All that a letter says about one match, or about one other matter."""

    kind: Kind
    label: str
    title: str
    link: str
    match_id: str | None
    sentences: list[str] = field(default_factory=list)

    @property
    def heading(self) -> str:
        if not self.title:
            return self.label
        return _("%(label)s: %(title)s") % {"label": self.label, "title": self.title}

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def link_label(self) -> str:
        if self.match_id:
            return _("Go to the table")
        return _("Go to your matches") if self.link == _home() else _("See it on the site")


@dataclass(frozen=True)
class Letter:
    """The most urgent entry comes first."""

    entries: list[Entry]

    @property
    def only(self) -> Entry | None:
        return self.entries[0] if len(self.entries) == 1 else None

    @property
    def link(self) -> str:
        return self.only.link if self.only else _home()

    @property
    def headline(self) -> str:
        lead, covered = self._lead()
        if not (rest := len(self.entries) - covered):
            return lead
        words = ngettext(
            "%(headline)s, and %(count)d more", "%(headline)s, and %(count)d more", rest
        )
        return words % {"headline": lead, "count": rest}

    def _lead(self) -> tuple[str, int]:
        """What is most urgent, and how many entries that speaks for."""
        first = self.entries[0]
        alike = sum(entry.kind == first.kind for entry in self.entries)
        several = {
            Kind.LOW_TIME: ngettext(
                "Time is running low in %(count)d match",
                "Time is running low in %(count)d matches",
                alike,
            ),
            Kind.YOUR_TURN: ngettext(
                "Your turn in %(count)d match", "Your turn in %(count)d matches", alike
            ),
        }
        if alike > 1 and first.kind in several:
            return several[first.kind] % {"count": alike}, alike
        return first.heading, 1


def write(player: Player, facts: Sequence[Fact], now: datetime) -> Letter | None:
    """None if there is nothing to say, as in a daily list with no turn waiting."""
    writer = wording.Writer(player, now)
    remarks = [remark for fact in facts for remark in writer.remarks(fact)]
    remarks.sort(key=lambda r: (_BY_URGENCY.index(r.kind), (r.table and r.table.deadline) or now))
    entries: dict[object, Entry] = {}
    for remark in remarks:
        key = remark.table.id if remark.table else remark
        entry = entries.setdefault(key, _entry(remark, player))
        is_said = (entry.kind, remark.kind) == (Kind.LOW_TIME, Kind.YOUR_TURN)
        if not is_said and remark.sentence not in entry.text:
            entry.sentences.append(remark.sentence)
    return Letter(list(entries.values())) if entries else None


def _entry(remark: wording.Remark, player: Player) -> Entry:
    table = remark.table
    if table is None:
        link = settings.SITE_URL + remark.path if remark.path else _home()
        return Entry(remark.kind, remark.label, "", link, None)
    link = settings.SITE_URL + reverse("table", args=[table.id])
    if not table.private:
        # Or its reader, if signed out, would be taken for somebody who has come to watch.
        link += "?from=notice"
    return Entry(remark.kind, remark.label, wording.title_of(table, player), link, table.id)


def _home() -> str:
    return settings.SITE_URL + reverse("home")
