"""Keeps a guest's name unlike that of anybody at the same table or in the same party."""

from collections.abc import Iterable
from functools import partial
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import guests
from accounts.models import LONGEST_NAME, Player
from games.lobby.errors import NameTaken
from games.matches.announce import hint, hint_party
from games.matches.models import Match, Partygoer, Seat


def check_free(name: str, others: Iterable[Player]) -> None:
    for taken in _names(others):
        if guests.is_among(name, [taken]):
            why = _("Somebody you play with is already called %(name)s. Choose another name.")
            raise NameTaken(why % {"name": taken})


def check_free_at(match_id: str, name: str) -> None:
    """Ask before naming a guest who is to sit there."""
    check_free(name, Player.objects.filter(seats__match=match_id))


def tell_apart(newcomer: Player, others: Iterable[Player]) -> None:
    """A guest must choose another name. An account cannot, so a guest of its name gets a number."""
    if newcomer.is_guest:
        check_free(newcomer.guest_name, others)
        return
    for other in others:
        if other.is_guest and guests.is_among(newcomer.username, [other.guest_name]):
            # Afterwards, since a second player's lock could deadlock with a block or another join.
            transaction.on_commit(partial(_number, other.pk, newcomer.username))


def _number(guest_id: int, username: str) -> None:
    guest = Player.objects.get(pk=guest_id)
    if guests.is_among(username, [guest.guest_name]):  # They may have been renamed meanwhile.
        taken = [username, *_names(_company(guest))]
        stem = guest.guest_name[: LONGEST_NAME - len(" 999")].rstrip()
        numbered = (f"{stem} {number}" for number in count(2))
        _store(guest, next(name for name in numbered if not guests.is_among(name, taken)))


@transaction.atomic
def rename(guest: Player, name: str) -> None:
    """Takes a name from `clean_name`. Raises `NameTaken`."""
    check_free(name, _company(guest))
    _store(guest, name)


def _store(guest: Player, name: str) -> None:
    # Not if they have become an account meanwhile.
    Player.objects.filter(pk=guest.pk).exclude(guest_name="").update(guest_name=name)
    guest.guest_name = name
    for match_id in _tables(guest).values_list("pk", flat=True):
        hint(match_id, "seats")
    for party_id in _parties(guest):
        hint_party(party_id, "people")


def _company(guest: Player) -> QuerySet[Player]:
    # At a party's table, somebody who has left the party no longer counts.
    seats = Seat.objects.filter(match__in=_tables(guest).filter(party=None))
    partygoers = Partygoer.objects.filter(party__in=_parties(guest))
    keys = {*seats.values_list("player", flat=True), *partygoers.values_list("player", flat=True)}
    return Player.objects.filter(pk__in=keys - {guest.pk})


def _tables(guest: Player) -> QuerySet[Match]:
    return Match.objects.filter(seats__player=guest, ended_at=None)


def _parties(guest: Player) -> Iterable[int]:
    return Partygoer.objects.filter(player=guest).values_list("party", flat=True)


def _names(players: Iterable[Player]) -> list[str]:
    return [player.guest_name or player.username for player in players]
