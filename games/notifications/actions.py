"""Puts notices in the outbox. Doing so twice adds nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Club, Player
from games.engine import clocks
from games.engine.clocks import PAUSES, Deadline
from games.matches import chat, deadlines, pauses
from games.matches.models import Closure, Event, Match, Offer, Seat, Status
from games.matches.queries import round_lost_on_time
from games.notifications import timing
from games.notifications.facts import is_outdated
from games.notifications.models import Fate, Notice

Kind = Notice.Kind


class Reason(NamedTuple):
    """An official's own words, which follow the news of their ruling."""

    by: Player
    text: str


def schedule_for(event: Event, seats: Sequence[Seat], offer: Offer | None, now: datetime) -> None:
    """The notices that the event calls for, and the match and its offer as they now stand."""
    match = event.match
    _add([*_about_the_event(event, seats), *_about_the_match(match, seats, offer, now)])
    if event.kind == Event.Kind.CLOCK:
        reconsider_match(match, now)


def schedule_for_turns(matches: Iterable[Match]) -> None:
    """The notices for turns that players have to answer in person."""
    waiting = [match for match in matches if match.turn_player_id]
    credits, warnings = deadlines.Credits((match, ()) for match in waiting), _warnings(waiting)
    notices: list[Notice] = []
    for match in waiting:
        earlier = warnings[match.pk, match.turn_version]
        notices += _about_the_turn(match, credits.running_deadline(match), earlier)
    _add(sorted(notices, key=_locking_order))


def _locking_order(notice: Notice) -> tuple[bool, str]:
    """Two workers that added the same notices in different orders could deadlock."""
    return notice.match_id is None, notice.match_id or f"{notice.player_id}:{notice.occasion}"


def remind_of_pause(match: Match, seats: Sequence[Seat], now: datetime) -> None:
    """After a week, and again each time that its length has doubled."""
    pause = pauses.running(match, now)
    if pause and (weeks := (now - pause.starts_at) // timedelta(weeks=1)) > 0:
        people = (seat.player_id for seat in seats if seat.player_id and not seat.place)
        serial = (pause.pk, weeks.bit_length())
        _add([_notice(Kind.PAUSED, each, match, now, *serial) for each in people])


def penalise(
    player: Player,
    occasion: str,
    subject: str,
    body: str,
    now: datetime,
    reason: Reason | None = None,
) -> None:
    """Tells of a penalty from outside a match, once for the occasion."""
    tell_news(Kind.PENALTY, {player.pk: body}, occasion, subject, "", now, reason=reason)


def tell_ratings(match: Match, seats: Iterable[Seat], bodies: Mapping[int | None, str]) -> None:
    """What the match did to each player's rating, to go with the news of its end."""
    assert match.ended_at is not None
    players = (seat.player_id for seat in _company(match, seats))
    _add([_notice(Kind.RATED, each, match, match.ended_at, body=bodies[each]) for each in players])


def tell_news(
    kind: Kind,
    bodies: Mapping[int, str],
    occasion: str,
    subject: str,
    path: str,
    now: datetime,
    sender: Player | None = None,
    reason: Reason | None = None,
    club: Club | None = None,
) -> None:
    """A body for each player's key, once for the occasion.

    Whoever does not hear the sender gets nothing. Whoever does not hear the reason's author gets
    the news without it. With a club, it reaches only those who are still its members.
    """
    same = {"occasion": occasion, "subject": subject, "path": path, "created_at": now}
    same |= (
        {"sender": reason.by, "reason": reason.text}
        if reason and reason.text
        else {"sender": sender}
    )
    _add([Notice(kind=kind, player_id=key, body=bodies[key], club=club, **same) for key in bodies])


def tell_of_decline(match: Match, seat: Seat, now: datetime) -> None:
    """The seat is about to go, so its event could not say whose it was."""
    serial = ("seat", seat.pk)
    _add([_notice(Kind.DECLINED, match.host_id, match, now, *serial, sender_id=seat.player_id)])


def nudge(match: Match, sender: Player, now: datetime) -> None:
    """Once a turn, and only if the turn still waits when the notice goes."""
    _add([_notice(Kind.NUDGE, match.turn_player_id, match, now, match.turn_version, sender=sender)])


def mail_strangers(bodies: Mapping[str, str], subject: str, now: datetime) -> None:
    """A body for each address, which has no account and so no settings."""
    same = {"kind": Kind.ACCOUNT, "subject": subject, "created_at": now}
    _add([Notice(address=address, body=body, **same) for address, body in bodies.items()])


def withdraw_penalty(player: Player, occasions_starting: str) -> None:
    """For one that was lifted before the player was told of it."""
    waiting = Notice.objects.filter(player=player, kind=Kind.PENALTY, fate=Fate.WAITING)
    waiting.filter(occasion__startswith=occasions_starting).update(fate=Fate.DROPPED, due_at=None)


def forget_report(occasion: str) -> None:
    """Once it is judged, nobody else need be told, and a later one is news again."""
    Notice.objects.filter(kind=Kind.REPORT, occasion=occasion).delete()


def send_test(player: Player, now: datetime) -> bool:
    """False if this minute has had its one."""
    once = {"kind": Kind.TEST, "player": player, "occasion": f"{now:%F %R}"}
    return Notice.objects.get_or_create(**once, defaults={"created_at": now, "due_at": now})[1]


def keep_daily_list_coming(player: Player, after: datetime) -> None:
    """The caller has locked the player's preferences."""
    if not Notice.objects.filter(player=player, kind=Kind.DAILY_LIST, fate=Fate.WAITING).exists():
        _add([Notice(kind=Kind.DAILY_LIST, player=player, occasion=str(after), created_at=after)])


def reconsider(player: Player, now: datetime) -> None:
    """After a change of settings, which may make waiting notices due sooner."""
    Notice.objects.filter(player=player, fate=Fate.WAITING, due_at__gt=now).update(due_at=now)


def reconsider_match(match: Match, now: datetime) -> None:
    """After a change to its clock or its offer, which may make waiting notices due sooner."""
    Notice.objects.filter(match=match, fate=Fate.WAITING, due_at__gt=now).update(due_at=now)


def _add(notices: Sequence[Notice]) -> None:
    for notice in notices:
        notice.due_at = timing.earliest(notice)
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def _notice(
    kind: Kind, player_id: int | None, match: Match, at: datetime, *serial: object, **more: Any
) -> Notice:
    occasion = ":".join(map(str, (match.pk, *serial)))
    fields = {"version": match.turn_version, "occasion": occasion, "created_at": at} | more
    return Notice(kind=kind, player_id=player_id, match=match, **fields)


def _company(match: Match, seats: Iterable[Seat]) -> list[Seat]:
    """Who hears of the start and the end: nobody, if they sat through it or played only bots."""
    people = [seat for seat in seats if seat.player_id]
    only_bots = len(people) == 1 and match.version > 0
    if only_bots or not clocks.is_correspondence(match.seconds_per_move):
        return []
    return [seat for seat in people if seat.accepted]


def _about_the_event(event: Event, seats: Sequence[Seat]) -> Iterator[Notice]:
    match = event.match
    if event.kind == Event.Kind.START:
        for seat in _company(match, seats):
            yield _notice(Kind.STARTED, seat.player_id, match, event.at)
    elif event.kind == Event.Kind.CLOCK:
        # Each waits for as long as its offer stands, and is dropped if that is agreed to.
        for offer in match.offers.filter(expires_at__gte=event.at):
            maker = seats[offer.agreed[0]].player_id
            yield _notice(Kind.OFFER_ENDED, maker, match, event.at, offer.pk)
    elif event.kind == Event.Kind.RESUMING:
        people = (seat for seat in seats if seat.player_id)
        yield from (_notice(Kind.RESUMING, s.player_id, match, event.at, event.pk) for s in people)
    elif event.kind == Event.Kind.TIMEOUT and event.seat is not None:
        late, body = seats[event.seat].player_id, _cost_of_timeout(*round_lost_on_time(event))
        yield _notice(Kind.TIMEOUT, late, match, event.at, event.version, body=body)
    elif event.kind == Event.Kind.MENTION:
        yield from _about_mentions(match, seats, event.at)


def _cost_of_timeout(round_number: int, cards: int) -> str:
    if not cards:
        sentence = _("Your time ran out in round %(round)d, so you are out of the match.")
    elif cards == 1:
        sentence = _("Your time ran out in round %(round)d, so you lost the round and take a card.")
    else:
        sentence = _("Your time ran out with several rounds waiting, so you take two cards.")
    return sentence % {"round": round_number}


def _about_mentions(match: Match, seats: Sequence[Seat], at: datetime) -> Iterator[Notice]:
    for said in match.messages.filter(at=at):
        more = {"mention": said, "sender_id": said.author_id}
        for player in chat.mentioned(said.text, seats):
            if player.pk != said.author_id:
                yield _notice(Kind.MENTION, player.pk, match, at, said.pk, **more)


def _about_the_match(
    match: Match, seats: Sequence[Seat], offer: Offer | None, now: datetime
) -> Iterator[Notice]:
    if match.status == Status.OPEN:
        for seat in seats:
            if not seat.accepted:
                at, host = match.created_at, match.host_id
                yield _notice(Kind.CHALLENGE, seat.player_id, match, at, 0, sender_id=host)
    elif match.ended_at:
        closer = _who_closed(match, seats)
        for seat in _company(match, seats):
            if seat.player_id != closer:
                yield _notice(Kind.ENDED, seat.player_id, match, match.ended_at, sender_id=closer)
    else:
        yield from _about_the_stage(match, seats, now)
        if offer:
            yield from _about_the_offer(match, seats, offer, now)


def _about_the_stage(match: Match, seats: Sequence[Seat], now: datetime) -> Iterator[Notice]:
    """Everyone who is still in is warned of its deadline, on turn or not."""
    if (at := match.stage_deadline) and clocks.is_correspondence(match.seconds_per_move):
        for seat in seats:
            if not seat.place:
                yield _notice(
                    Kind.STAGE_ENDING, seat.player_id, match, now, at.timestamp(), deadline=at
                )


def _who_closed(match: Match, seats: Sequence[Seat]) -> int | None:
    """Nobody, if it was played: a result is the site's own news."""
    if match.outcome == Closure.DECLINED:
        return next(seat.player_id for seat in seats if not seat.accepted)
    return match.host_id if match.outcome == Closure.CANCELLED else None


def _about_the_offer(
    match: Match, seats: Sequence[Seat], offer: Offer, now: datetime
) -> Iterator[Notice]:
    # Once a turn, or offering and withdrawing could fill somebody's inbox.
    alike = Notice.objects.filter(
        match=match,
        version=match.turn_version,
        kind=Kind.OFFER,
        fate=Fate.SENT,
        occasion__startswith=f"{match.pk}:{offer.kind}:{offer.agreed[0]}:",
    )
    told = {None, *alike.values_list("player", flat=True)}
    serial, maker = (offer.kind, offer.agreed[0], offer.pk), seats[offer.agreed[0]].player_id
    for seat in seats:
        if seat.player_id not in told and not seat.place and seat.number not in offer.agreed:
            yield _notice(Kind.OFFER, seat.player_id, match, now, *serial, sender_id=maker)


def _warnings(matches: Iterable[Match]) -> dict[tuple[str | None, int | None], list[Notice]]:
    """The notices of low time that their running turns have, by match and turn."""
    slow = [match for match in matches if clocks.is_correspondence(match.seconds_per_move)]
    keys, turns = [match.pk for match in slow], [match.turn_version for match in slow]
    found = defaultdict(list)
    for notice in Notice.objects.filter(kind=Kind.LOW_TIME, match__in=keys, version__in=turns):
        found[notice.match_id, notice.version].append(notice)
    return found


def _about_the_turn(match: Match, deadline: Deadline, warnings: list[Notice]) -> Iterator[Notice]:
    mover, started, turn = match.turn_player_id, deadline.turn.started, match.turn_version
    is_slow = clocks.is_correspondence(match.seconds_per_move)
    # The end of a pause is a reason to say it again, and on any clock.
    ended = sum(credit.reason in PAUSES for credit in deadline.credits)
    if is_slow or ended:
        yield _notice(Kind.YOUR_TURN, mover, match, started, turn, *filter(None, [ended]))
    if not is_slow:
        return

    if not warnings:
        yield _notice(Kind.LOW_TIME, mover, match, started, turn)
    elif all(each.fate == Fate.DROPPED or is_outdated(each, deadline) for each in warnings):
        yield _notice(Kind.LOW_TIME, mover, match, started, turn, len(warnings))

    for credit in deadline.credits:
        if credit.reason == clocks.Reason.AUTOMATIC_VACATION:
            at = credit.start
            yield Notice(kind=Kind.VACATION, player_id=mover, occasion=str(at), created_at=at)
