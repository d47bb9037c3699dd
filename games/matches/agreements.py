"""What the players settle among themselves: more time, a pause, or calling the match off."""

from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import Player
from games import clocks
from games.matches import deadlines, pauses, turns
from games.matches.errors import Forbidden, InvalidInput, NotPlaying, StaleVersion
from games.matches.models import Match, Offer, Seat
from games.matches.queries import check_nobody_is_out, check_playing, lock, own_seat, standing_offer
from games.rules.errors import AlreadyOut

OFFER_LIFETIME = timedelta(days=7)


@transaction.atomic
def give_time(match_id: str, player: Player, version: int, seconds: int, now: datetime) -> None:
    """All opponents together can add up to one clock to a turn."""
    match, seats, seat = _lock_as_player(match_id, player)
    if version != match.version:
        raise StaleVersion("That turn has ended, so no time was added.")
    if seat == match.turn:
        raise Forbidden("Only an opponent can add time to your turn.")
    left = match.seconds_per_move - deadlines.work_out(match, seats).seconds_given
    if not left > 0:
        raise InvalidInput("This turn has already been given a whole clock.")
    if not 0 < seconds <= left:
        raise InvalidInput(f"You can add up to {clocks.in_words(left)} to this turn.")
    pauses.add_time(match, seconds, now)
    pauses.clock_changed(match, seats, now, seat)


@transaction.atomic
def propose(
    match_id: str, player: Player, kind: Offer.Kind, until: datetime | None, now: datetime
) -> None:
    """Any one player ends a pause that has no date. Everything else waits for them all."""
    match, seats, seat = _lock_as_player(match_id, player)
    if kind == Offer.Kind.PAUSE:
        pauses.check_pause(match, until, now)
    elif kind == Offer.Kind.CALL_OFF:
        check_nobody_is_out(seats)
    elif pauses.check_resume(match, now).open_ended:
        pauses.resume(match, now)
        pauses.clock_changed(match, seats, now, seat)
        return
    if standing_offer(match.pk, now):
        raise InvalidInput("An offer is already on the table. Answer or withdraw that one first.")
    match.offers.all().delete()
    lapses = [now + OFFER_LIFETIME, until]
    if kind == Offer.Kind.RESUME:
        lapses.append(pauses.check_resume(match, now).ends_at)
    offer = match.offers.create(
        kind=kind,
        until=until,
        agreed=[seat],
        round_number=match.round_number,
        expires_at=min(filter(None, lapses)),
    )
    _settle(match, seats, offer, seat, now)


@transaction.atomic
def answer(match_id: str, player: Player, offer_id: int, agrees: bool, now: datetime) -> None:
    """One no, the offerer's included, takes the offer off the table."""
    match, seats, seat = _lock_as_player(match_id, player)
    offer = standing_offer(match.pk, now)
    if offer is None or offer.pk != offer_id:
        raise NotPlaying("That offer no longer stands.")
    if agrees:
        offer.agreed = list(dict.fromkeys([*offer.agreed, seat]))
        offer.save()
        _settle(match, seats, offer, seat, now)
    else:
        offer.delete()
        pauses.clock_changed(match, seats, now, seat)


def _lock_as_player(match_id: str, player: Player) -> tuple[Match, list[Seat], int]:
    match, seats = lock(match_id)
    seat = own_seat(seats, player)
    check_playing(match)
    if match.refereed:
        raise Forbidden("In this match only an organiser can add time, pause or call it off.")
    if seat.place:
        raise AlreadyOut("You are already out of this match.")
    return match, seats, seats.index(seat)


def _settle(match: Match, seats: list[Seat], offer: Offer, by: int, now: datetime) -> None:
    """Bots agree to anything, and those who are out have no say."""
    if all(seat.number in offer.agreed for seat in seats if seat.player_id and not seat.place):
        offer.delete()
        if offer.kind == Offer.Kind.CALL_OFF:
            turns.call_off(match, seats, now, by)
            return
        if offer.kind == Offer.Kind.PAUSE:
            pauses.pause(match, offer.until, now)
        else:
            pauses.resume(match, now)
    pauses.clock_changed(match, seats, now, by)
