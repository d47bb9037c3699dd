"""Puts each fact into words."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts import site
from accounts.models import Player
from accounts.names import spelled_out
from games.engine import clocks
from games.engine.clocks import PAUSES, Credit, Deadline, Reason
from games.matches import orders
from games.matches.models import Closure, Offer, Ruling
from games.matches.queries import live_tables
from games.matches.table_view import TableView
from games.notifications.facts import Fact
from games.notifications.models import Notice
from games.rules.catalogue import variant_name
from games.rules.phrasing import listed, some_of

Kind = Notice.Kind


class Remark(NamedTuple):
    kind: Kind
    label: str
    sentence: str
    table: TableView | None = None
    path: str = ""


class Writer:
    def __init__(self, player: Player, now: datetime) -> None:
        self.player, self.now = player, now

    def remarks(self, fact: Fact) -> Iterator[Remark]:
        notice, kind = fact.notice, Kind(fact.notice.kind)
        if fact.table:
            yield Remark(kind, *self._about_a_table(fact, fact.table), fact.table)
        elif kind == Kind.DAILY_LIST:
            for table in live_tables(self.player):
                if table.your_turn and not orders.will_answer(table, self.player):
                    yield Remark(Kind.YOUR_TURN, *self._your_turn(table), table)
                elif table.you_are_challenged:
                    yield Remark(Kind.CHALLENGE, *self._challenge(table), table)
        elif fact.vacation_end:
            sentence = _(
                "Your time was about to run out, so a vacation began instead. It lasts until "
                "%(when)s, or until you move. "
                "A clock that it does not stop runs on, and its table says so."
            ) % {"when": self._when(fact.vacation_end)}
            yield Remark(kind, _("You are on vacation"), sentence)
        elif kind == Kind.TEST:
            label = _("A test from %(site)s") % {"site": site.name()}
            yield Remark(kind, label, _("Your notices arrive here."))
        else:
            why = fact.reason and _("The reason given: “%(reason)s”") % {"reason": fact.reason}
            yield Remark(kind, notice.subject, f"{notice.body} {why}".strip(), path=notice.path)

    def _about_a_table(self, fact: Fact, table: TableView) -> tuple[str, str]:
        """A label and a sentence, as from each of the methods below."""
        match fact.notice.kind:
            case Kind.YOUR_TURN:
                return self._your_turn(table)
            case Kind.CHALLENGE:
                return self._challenge(table)
            case Kind.LOW_TIME if table.clock:
                return self._warning(table.clock)
            case Kind.STAGE_ENDING if table.stage_deadline:
                return self._stage_warning(table.stage_deadline)
            case Kind.RESUMING if table.clock:
                return self._resuming(table.clock)
            case Kind.OFFER if fact.offer:
                return self._offer(fact.offer, table)
            case Kind.PAUSED if fact.pause:
                return self._still_paused(fact.pause)
            case _:
                return _news(fact, table)

    def _your_turn(self, table: TableView) -> tuple[str, str]:
        assert table.clock is not None
        if table.game.open_rounds > 1:
            turn = _("It is your turn, with a move to make in each open round.")
        else:
            turn = _("It is your turn in round %(round)d.") % {"round": table.round_number}
        if table.stage_ends_first and table.stage_deadline:
            time = self._stage_warning(table.stage_deadline)[1]
        elif table.clock.is_open_ended_at(self.now):
            time = _("The clock is paused.")
        else:
            time = _("You have until %(when)s.") % {"when": self._when(table.clock.at)}
        return _("Your turn"), f"{turn} {time}"

    def _warning(self, deadline: Deadline) -> tuple[str, str]:
        # What is on the clock: the hours to a deadline beyond the night would sound relaxed.
        left = deadline.time_left(self.now)
        when = {"when": self._when(deadline.at)}
        sentence = _("It is still your turn. Your time runs out on %(when)s.") % when
        if self.now + left < deadline.at:
            sentence += " " + _("The clock stands still for part of the time until then.")
        duration = clocks.in_words(round(left.total_seconds()), most_units=2)
        return _("%(duration)s left") % {"duration": duration}, sentence

    def _stage_warning(self, deadline: datetime) -> tuple[str, str]:
        sentence = _("The stage ends on %(when)s, and the match then goes to whoever is ahead.")
        left = clocks.in_words(max(0, round((deadline - self.now).total_seconds())), most_units=2)
        label = _("%(duration)s left in the stage") % {"duration": left}
        return label, sentence % {"when": self._when(deadline)}

    def _resuming(self, deadline: Deadline) -> tuple[str, str]:
        ends = [stop.end for stop in deadline.stops_at(self.now) if stop.reason in PAUSES]
        if not ends:
            return _("Pause ending"), _("The pause was ended, and the clocks are running again.")
        sentence = _("The pause was ended, and the clocks start again on %(when)s.")
        return _("Pause ending"), sentence % {"when": self._when(ends[0])}

    def _still_paused(self, pause: Credit) -> tuple[str, str]:
        if not pause.open_ended:
            sentence = _("The match has been paused since %(start)s, and resumes on %(end)s.")
        elif pause.reason == Reason.PAUSE:
            sentence = _("The match has been paused since %(start)s. Any player can resume it.")
        else:
            sentence = _("The match has been paused since %(start)s. An organiser can resume it.")
        times = {"start": self._when(pause.start), "end": self._when(pause.end)}
        return _("Still paused"), sentence % times

    def _challenge(self, table: TableView) -> tuple[str, str]:
        assert table.deadline is not None
        challenge = (
            _("%(name)s challenges you to a rated match of %(game)s, with %(clock)s for each turn.")
            if table.rated
            else _("%(name)s challenges you to %(game)s, with %(clock)s for each turn.")
        ) % {
            "name": spelled_out(table.host.name),
            "game": variant_name(table.game),
            "clock": clocks.in_words(table.seconds_per_move),
        }
        stands = _("The challenge stands until %(when)s.") % {"when": self._when(table.deadline)}
        return pgettext("notice", "Challenge"), f"{challenge} {stands}"

    def _offer(self, offer: Offer, table: TableView) -> tuple[str, str]:
        details = {"name": spelled_out(table.seats[offer.agreed[0]].name)}
        if offer.kind == Offer.Kind.RESUME:
            sentence = _("%(name)s offers to resume now.")
        elif offer.kind == Offer.Kind.CALL_OFF:
            sentence = _("%(name)s offers to call the match off.")
        elif offer.until:
            sentence = _("%(name)s offers to pause until %(when)s.")
            details["when"] = self._when(offer.until)
        else:
            sentence = _("%(name)s offers to pause until anyone resumes.")
        return pgettext("notice", "Offer"), sentence % details

    def _when(self, moment: datetime) -> str:
        return in_zone(moment, self.player.time_zone)


def in_zone(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    # Translators: a date, in Django's format, such as "Friday 2 July, 14:00".
    date = dateformat.format(local, _("l j F, H:i"))
    return f"{date} {local.tzname()}"


def title_of(table: TableView, player: Player) -> str:
    # By name, not by seat: seats are drawn at the start, and a thread's subject must not change.
    names = [seat.name for seat in table.seats if seat.player_id != player.pk]
    names += [name for name in table.awaited if spelled_out(name) != spelled_out(player.name)]
    others = sorted(map(spelled_out, names), key=str.lower)
    if not others:
        return str(table.game.title)
    details = {"game": table.game.title, "names": some_of(others)}
    if table.tournament_name:
        details["tournament"] = table.tournament_name
        return _("%(game)s with %(names)s, in %(tournament)s") % details
    return _("%(game)s with %(names)s") % details


def how_offer_ended(offer: Offer) -> str:
    """To its maker."""
    if offer.kind == Offer.Kind.RESUME:
        return _("Your offer to resume early was declined.")
    if offer.kind == Offer.Kind.PAUSE:
        if offer.declined_by_id:
            return _("Your offer to pause was declined, so the clock runs on.")
        return _("Your offer to pause has expired, so the clock runs on.")
    if offer.declined_by_id:
        return _("Your offer to call the match off was declined, so play goes on.")
    return _("Your offer to call the match off has expired, so play goes on.")


def _news(fact: Fact, table: TableView) -> tuple[str, str]:
    """The label and sentence of a fact that names no time."""
    match fact.notice.kind:
        case Kind.MENTION if fact.line:
            said = {"name": spelled_out(fact.line.author), "text": fact.line.text}
            return pgettext("notice", "Mention"), _("%(name)s said: “%(text)s”") % said
        case Kind.DECLINED:
            sentence = _("Somebody declined your challenge. Fill the seat, or start without them.")
            return pgettext("notice", "Declined"), sentence
        case Kind.OFFER_ENDED if fact.offer:
            return _("Offer ended"), how_offer_ended(fact.offer)
        case Kind.NUDGE:
            return pgettext("notice", "Nudge"), _("The tournament’s organiser asks you to move.")
        case Kind.STARTED:
            return pgettext("notice", "Started"), _("The match has started.")
        case Kind.ENDED:
            return pgettext("notice", "Ended"), _result(table)
        case Kind.RATED:
            return pgettext("notice", "Rating"), fact.notice.body
        case _:
            return _("Out of time"), fact.notice.body


def _result(table: TableView) -> str:
    if table.ruling == Ruling.VOID:
        return _("The match is void, and counts for nobody.")
    if not table.winners:
        return _why_unfinished(table.outcome)
    how: dict[str, str] = {
        Ruling.ADJUDICATED: _("The stage ended, so the match was decided as it stood."),
        Ruling.FORFEIT: _("A player never made a first move, and so lost the match."),
        Ruling.AWARDED: _("An organiser has awarded the match."),
    }
    return f"{how.get(table.ruling, '')} {_places(table)}".strip()


def _places(table: TableView) -> str:
    place, winners = table.your_seat.place if table.your_seat else None, table.winners
    if len(winners) == len(table.seats):
        return _("The match ended in a draw.")
    if place == 1:
        return _("You won the match.") if len(winners) == 1 else _("You share first place.")
    return ngettext(
        "%(names)s won the match, and you came %(place)s.",
        "%(names)s won the match, and you came %(place)s.",
        len(winners),
    ) % {"names": listed([spelled_out(seat.name) for seat in winners]), "place": ordinal(place)}


def _why_unfinished(outcome: str) -> str:
    sentences: dict[str, str] = {
        Closure.CANCELLED: _("The host cancelled the table."),
        Closure.DECLINED: _("Your challenge was declined."),
        Closure.EXPIRED: _("The table did not fill in time."),
        Closure.LAPSED: _("The table was closed, since its match can no longer be played."),
        Closure.CALLED_OFF: _("The match was called off, and counts for nobody."),
        Closure.STOPPED: _("The tournament has stopped this match. Its page says what counts."),
    }
    return sentences.get(outcome, _("The match never got going, and counts for nobody."))
