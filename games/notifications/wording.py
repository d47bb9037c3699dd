"""Puts facts into words, which every channel then lays out in its own way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse
from django.utils import dateformat

from accounts.models import Player
from accounts.names import spelled_out
from games import clocks
from games.clocks import PAUSES, Deadline
from games.matches.models import Closure, Offer, Status
from games.matches.queries import live_tables
from games.matches.table_view import TableView
from games.notifications.facts import Fact
from games.notifications.models import Notice
from games.rules.catalogue import variant_name
from games.rules.english import listed, some_of
from games.rules.state import Outcome

Kind = Notice.Kind
_BY_URGENCY = [
    Kind.LOW_TIME,
    Kind.RESUMING,
    Kind.TIMEOUT,
    Kind.PENALTY,
    Kind.VACATION,
    Kind.NUDGE,
    Kind.YOUR_TURN,
    Kind.CHALLENGE,
    Kind.OFFER,
    Kind.DECLINED,
    Kind.ENDED,
    Kind.RATED,
    Kind.TOURNAMENT,
    Kind.LADDER,
    Kind.MENTION,
    Kind.STARTED,
    Kind.TEST,
]
_ALWAYS_THE_SAME = {
    Kind.DECLINED: (
        "Declined",
        "Somebody declined your challenge. Fill the seat, or start without them.",
    ),
    Kind.NUDGE: ("Nudge", "The tournament’s organiser asks you to move."),
    Kind.STARTED: ("Started", "The match has started."),
}
_UNPLAYED: dict[str, str] = {
    Closure.CANCELLED: "The host cancelled the table.",
    Closure.DECLINED: "Your challenge was declined.",
    Closure.EXPIRED: "The table did not fill in time.",
    Closure.CALLED_OFF: "The match was called off, and counts for nobody.",
    Closure.ADJUDICATED: "The stage’s deadline has passed, so the match was adjudicated.",
    Closure.STOPPED: "The tournament has stopped this match. Its page says what counts.",
}


class _Remark(NamedTuple):
    kind: Kind
    label: str
    sentence: str
    table: TableView | None = None
    path: str = ""


@dataclass
class Entry:
    """All that a message says about one match, or about one other matter."""

    kind: Kind
    label: str
    title: str
    link: str
    match_id: str | None
    sentences: list[str] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}" if self.title else self.label

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


@dataclass(frozen=True)
class Letter:
    """The most urgent entry comes first."""

    entries: list[Entry]

    @property
    def only(self) -> Entry | None:
        return self.entries[0] if len(self.entries) == 1 else None

    @property
    def link(self) -> str:
        return self.only.link if self.only else settings.SITE_URL + reverse("home")

    @property
    def headline(self) -> str:
        first = self.entries[0]
        alike = sum(entry.kind == first.kind for entry in self.entries)
        several = {Kind.LOW_TIME: "Time is running low", Kind.YOUR_TURN: "Your turn"}
        if alike > 1 and first.kind in several:
            lead, rest = f"{several[first.kind]} in {alike} matches", len(self.entries) - alike
        else:
            lead, rest = first.heading, len(self.entries) - 1
        return f"{lead}, and {rest} more" if rest else lead


def write(player: Player, facts: Sequence[Fact], now: datetime) -> Letter | None:
    """None if there is nothing to say, as in a daily list with no turn waiting."""
    writer = _Writer(player, now)
    remarks = [remark for fact in facts for remark in writer.remarks(fact)]
    remarks.sort(key=lambda r: (_BY_URGENCY.index(r.kind), (r.table and r.table.deadline) or now))
    entries: dict[object, Entry] = {}
    for remark in remarks:
        key = remark.table.id if remark.table else remark
        entry = entries.setdefault(key, _entry(remark, player))
        is_said = (entry.kind, remark.kind) == (Kind.LOW_TIME, Kind.YOUR_TURN)
        if not is_said and remark.sentence not in entry.sentences:
            entry.sentences.append(remark.sentence)
    return Letter(list(entries.values())) if entries else None


def _entry(remark: _Remark, player: Player) -> Entry:
    table = remark.table
    if table is None:
        link = settings.SITE_URL + (remark.path or reverse("home"))
        return Entry(remark.kind, remark.label, "", link, None)
    # By name, not by seat: seats are drawn at the start, and a thread's subject must not change.
    everyone = [*(seat.name for seat in table.seats), *table.awaited]
    others = sorted(
        (spelled_out(name) for name in everyone if name != player.username), key=str.lower
    )
    title = f"{table.game.title} with {some_of(others)}" if others else table.game.title
    title += ", in a tournament" * table.refereed
    link = settings.SITE_URL + reverse("table", args=[table.id])
    return Entry(remark.kind, remark.label, title, link, table.id)


class _Writer:
    def __init__(self, player: Player, now: datetime) -> None:
        self.player, self.now = player, now

    def remarks(self, fact: Fact) -> Iterator[_Remark]:
        notice, kind = fact.notice, Kind(fact.notice.kind)
        if fact.table:
            yield self._about_a_table(fact, fact.table)
        elif kind == Kind.DAILY_LIST:
            for table in live_tables(self.player):
                if table.your_turn:
                    yield self._your_turn(table)
                elif table.you_are_challenged:
                    yield self._challenge(table)
        elif fact.vacation_end:
            sentence = (
                "Your time was about to run out, so a vacation began instead. It lasts until "
                f"{self._when(fact.vacation_end)}, or until you move. "
                "A clock that it does not stop runs on, and its table says so."
            )
            yield _Remark(kind, "You are on vacation", sentence)
        elif kind == Kind.TEST:
            yield _Remark(kind, "A test from Liars", "Your notices arrive here.")
        else:
            yield _Remark(kind, notice.subject, notice.body, path=notice.path)

    def _about_a_table(self, fact: Fact, table: TableView) -> _Remark:
        kind = Kind(fact.notice.kind)
        if kind == Kind.YOUR_TURN:
            return self._your_turn(table)
        if kind == Kind.CHALLENGE:
            return self._challenge(table)
        if kind == Kind.LOW_TIME and table.clock:
            return self._warning(table, table.clock)
        if kind == Kind.RESUMING and table.clock:
            stops = [stop.end for stop in table.clock.stops_at(self.now) if stop.reason in PAUSES]
            start = f"start again on {self._when(stops[0])}" if stops else "are running again"
            return _Remark(
                kind, "Pause ending", f"The pause was ended, and the clocks {start}.", table
            )
        if kind in _ALWAYS_THE_SAME:
            return _Remark(kind, *_ALWAYS_THE_SAME[kind], table)
        if fact.line:
            return _Remark(kind, "Mention", f"{fact.line.author} said: “{fact.line.text}”", table)
        if fact.offer:
            return _Remark(kind, "Offer", self._offer(fact.offer, table), table)
        if kind == Kind.ENDED:
            return _Remark(kind, "Ended", _result(table), table)
        label = "Rating" if kind == Kind.RATED else "Out of time"
        return _Remark(kind, label, fact.notice.body, table)

    def _your_turn(self, table: TableView) -> _Remark:
        assert table.clock is not None
        sentence = f"It is your turn in round {table.round_number}. " + (
            "The clock is paused."
            if table.clock.is_open_ended_at(self.now)
            else f"You have until {self._when(table.clock.at)}."
        )
        return _Remark(Kind.YOUR_TURN, "Your turn", sentence, table)

    def _warning(self, table: TableView, deadline: Deadline) -> _Remark:
        # What is on the clock: the hours to a deadline beyond the night would sound relaxed.
        left = deadline.time_left(self.now)
        sentence = f"It is still your turn. Your time runs out on {self._when(deadline.at)}."
        if self.now + left < deadline.at:
            sentence += " The clock stands still for part of the time until then."
        label = f"{clocks.in_words(round(left.total_seconds()), most_units=2)} left"
        return _Remark(Kind.LOW_TIME, label, sentence, table)

    def _challenge(self, table: TableView) -> _Remark:
        assert table.deadline is not None
        rated = "a rated match of " if table.rated else ""
        sentence = (
            f"{spelled_out(table.host.name)} challenges you to {rated}{variant_name(table.game)}, "
            f"with {clocks.in_words(table.seconds_per_move)} for each move. "
            f"The challenge stands until {self._when(table.deadline)}."
        )
        return _Remark(Kind.CHALLENGE, "Challenge", sentence, table)

    def _offer(self, offer: Offer, table: TableView) -> str:
        until = self._when(offer.until) if offer.until else "anyone resumes"
        deeds: dict[str, str] = {
            Offer.Kind.PAUSE: f"pause until {until}",
            Offer.Kind.RESUME: "resume now",
            Offer.Kind.CALL_OFF: "call the match off",
        }
        return f"{table.seats[offer.agreed[0]].name} offers to {deeds[offer.kind]}."

    def _when(self, moment: datetime) -> str:
        return in_zone(moment, self.player.time_zone)


def in_zone(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return f"{dateformat.format(local, 'l j F, H:i')} {local.tzname()}"


def _result(table: TableView) -> str:
    if table.refereed and table.outcome == Outcome.NO_SHOW:
        return "A first move was never made, which forfeits the match."
    if table.status == Status.ABORTED:
        return _UNPLAYED.get(table.outcome, "The match was aborted, and counts for nobody.")
    place = table.your_seat.place if table.your_seat else None
    if len(table.winners) == len(table.seats):
        return "The match ended in a draw."
    if place == 1:
        return "You won the match." if len(table.winners) == 1 else "You share first place."
    winners = listed([spelled_out(seat.name) for seat in table.winners])
    return f"{winners} won the match, and you came {ordinal(place)}."
