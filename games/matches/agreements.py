"""What the players settle among themselves: more time, a pause, or calling the match off."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.engine import clocks
from games.engine.local_time import quiet_hours
from games.matches import deadlines, pauses, turns
from games.matches.access import check_nobody_is_out, check_playing, lock, own_seat
from games.matches.announce import record_event
from games.matches.errors import Forbidden, InvalidInput, NotPlaying, StaleVersion
from games.matches.models import Event, Match, Offer, Seat
from games.matches.queries import standing_offer
from games.matches.seen import note_visit
from games.rules.errors import AlreadyOut

OFFER_LIFETIME = timedelta(days=7)
MOST_ACTS_A_TURN = 20


@transaction.atomic
def give_time(match_id: str, player: Player, version: int, seconds: int, now: datetime) -> None:
    """All opponents together can add up to one clock to a turn."""
    match, seats, seat = _lock_as_player(match_id, player, now)
    _check_not_pestering(match, seat)
    if not match.clock_version <= version <= match.version:
        raise StaleVersion(_("That turn has ended, so no time was added."))
    if seat == match.turn:
        raise Forbidden(_("Only an opponent can add time to your turn."))
    left = match.seconds_per_move - deadlines.work_out(match).seconds_given
    if not left > 0:
        raise InvalidInput(_("This turn has already been given a whole clock."))
    if not 0 < seconds <= left:
        raise InvalidInput(
            _("You can add up to %(time)s to this turn.") % {"time": clocks.in_words(left)}
        )
    pauses.add_time(match, seconds, now)
    pauses.clock_changed(match, seats, now, seat)


@transaction.atomic
def propose(
    match_id: str, player: Player, kind: Offer.Kind, until: datetime | None, now: datetime
) -> None:
    """Any one player ends a pause that has no date. Everything else waits for them all."""
    match, seats, seat = _lock_as_player(match_id, player, now)
    _check_not_pestering(match, seat)
    expires_at = until or now + OFFER_LIFETIME
    if kind == Offer.Kind.PAUSE:
        pauses.check_pause(match, until, now)
    elif kind == Offer.Kind.CALL_OFF:
        check_nobody_is_out(seats)
    else:
        expires_at = _give_notice_of_resuming(match, seats, seat, now)
    if expires_at <= now:
        pauses.clock_changed(match, seats, now, seat)
        return
    if standing_offer(match.pk, now):
        raise InvalidInput(
            _("An offer is already on the table. Answer or withdraw that one first.")
        )
    # An offer that has ended is kept until its maker has seen so.
    match.offers.filter(agreed__0=seat).delete()
    offer = match.offers.create(
        kind=kind,
        until=until,
        agreed=[seat],
        rounds_ended=match.rounds_ended,
        expires_at=min(expires_at, now + OFFER_LIFETIME),
    )
    _settle(match, seats, offer, seat, now)


@transaction.atomic
def answer(match_id: str, player: Player, offer_id: int, agrees: bool, now: datetime) -> None:
    """One no, the offerer's included, takes the offer off the table."""
    match, seats, seat = _lock_as_player(match_id, player, now)
    offer = standing_offer(match.pk, now)
    if offer is None or offer.pk != offer_id:
        raise NotPlaying(_("That offer no longer stands."))
    if agrees:
        offer.agreed = list(dict.fromkeys([*offer.agreed, seat]))
        offer.save()
        _settle(match, seats, offer, seat, now)
        return
    if seat == offer.agreed[0]:
        offer.delete()
    else:
        offer.expires_at, offer.declined_by = now, player
        offer.save()
    pauses.clock_changed(match, seats, now, seat)


def lapse_with_round(match: Match, ended_at: datetime) -> bool:
    """Notes when an offer to call off lapsed, and says whether one did."""
    offers = match.offers.filter(kind=Offer.Kind.CALL_OFF, rounds_ended__lt=match.rounds_ended)
    return bool(offers.filter(expires_at__gt=ended_at).update(expires_at=ended_at))


@transaction.atomic
def settle_if_agreed(match_id: str, now: datetime) -> None:
    """For when the last player whom an offer waited for has gone out."""
    match, seats = lock(match_id)
    offer = standing_offer(match.pk, now)
    if offer and _has_everyone(offer, seats):
        _settle(match, seats, offer, None, now)


def _give_notice_of_resuming(match: Match, seats: list[Seat], by: int, now: datetime) -> datetime:
    """When the pause will end, unless all agree to end it sooner.

    A short clock would run out before the others knew that it had started. So they get as long
    to come back as they have been away, up to a day.
    """
    pause = pauses.check_resume(match, now)
    if pause.reason == clocks.Reason.OFFICIAL_PAUSE:
        raise Forbidden(_("An organiser paused this match, so only an organiser can resume it."))
    if not pause.open_ended:
        return pause.ends_at
    is_short = timedelta(seconds=match.seconds_per_move) < clocks.TIME_TO_COME_BACK
    away = min(now - pause.starts_at, clocks.TIME_TO_COME_BACK) if is_short else timedelta(0)
    others = [seat.player for seat in seats if seat.player and not seat.place and seat.number != by]
    end = max((_back_by(player, away, now) for player in others if away), default=now)
    if end > now:
        record_event(match, seats, Event.Kind.RESUMING, now, by)
        # The offer to resume at once takes any other's place.
        pauses.lapse_offer(match, now)
    return pauses.resume(match, now, end - now).ends_at


def _back_by(player: Player, away: timedelta, now: datetime) -> datetime:
    """They are told after their quiet hours, and are not expected back in them."""
    quiet = quiet_hours(player.time_zone, player.quiet_from, player.quiet_until)
    return quiet.after(quiet.after(now) + away) if quiet else now + away


def _check_not_pestering(match: Match, seat: int) -> None:
    acts = match.events.filter(kind=Event.Kind.CLOCK, version__gte=match.turn_version, seat=seat)
    if acts.count() >= MOST_ACTS_A_TURN:
        why = ngettext(
            "You have made %(count)d offer, answer or gift this turn.",
            "You have made %(count)d offers, answers and gifts this turn.",
            MOST_ACTS_A_TURN,
        )
        raise InvalidInput(why % {"count": MOST_ACTS_A_TURN})


def _lock_as_player(match_id: str, player: Player, now: datetime) -> tuple[Match, list[Seat], int]:
    match, seats = lock(match_id)
    seat = own_seat(seats, player)
    check_playing(match)
    if match.refereed:
        raise Forbidden(_("In this match only an organiser can add time, pause or call it off."))
    if seat.place:
        raise AlreadyOut(_("You are already out of this match."))
    note_visit(match.pk, player, now)
    return match, seats, seats.index(seat)


def _has_everyone(offer: Offer, seats: list[Seat]) -> bool:
    """Bots agree to anything, and those who are out have no say."""
    return all(seat.number in offer.agreed for seat in seats if seat.player_id and not seat.place)


def _settle(match: Match, seats: list[Seat], offer: Offer, by: int | None, now: datetime) -> None:
    if _has_everyone(offer, seats):
        offer.delete()
        if offer.kind == Offer.Kind.CALL_OFF:
            turns.call_off(match, seats, now, by)
            return
        if offer.kind == Offer.Kind.PAUSE:
            pauses.pause(clocks.Reason.PAUSE, match, offer.until, now)
        else:
            pauses.resume(match, now)
    pauses.clock_changed(match, seats, now, by)
