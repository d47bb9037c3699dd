"""A guest's address for turn mail. allauth never learns of it, so it opens and reserves nothing.

A code confirms it, and not a link: that works wherever the mail is read, and nobody can confirm
their address for a stranger with a careless tap.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import Player
from accounts.requests import PlayerRequest
from accounts.tokens import digest_of
from games.limits import keys, rates
from games.matches.access import check_not_suspended
from games.matches.errors import InvalidInput
from games.notifications import preferences

DIGITS = 8
_VALID_FOR = timedelta(hours=1)
_SENT = "address_code"


class SentCode(NamedTuple):
    address: str
    code: str
    expires: float


def awaited(session: SessionBase, now: datetime) -> SentCode | None:
    sent = SentCode(*session[_SENT]) if _SENT in session else None
    return sent if sent and now.timestamp() < sent.expires else None


def send_code(request: PlayerRequest, address: str, now: datetime) -> None:
    """The mail holds nothing that the guest wrote, so it can carry no spam."""
    check_not_suspended(request.user, now)
    rates.GUESTS_CODES.spend(keys.of_player(request.user), now)
    rates.NETWORKS_CODES.spend(keys.of_address(request.META.get("REMOTE_ADDR", "")), now)
    rates.CODES_TO_AN_ADDRESS.spend(_mailbox_of(address), now)
    code = get_random_string(DIGITS, "0123456789")
    request.session[_SENT] = SentCode(address, code, (now + _VALID_FOR).timestamp())
    mail.send("guests/code", address, {"user": request.user, "code": code})


def confirm(request: PlayerRequest, code: str, now: datetime) -> None:
    if (sent := awaited(request.session, now)) is None:
        raise InvalidInput(_("That code has expired. Ask for a new one."))
    rates.CODE_GUESSES.spend(keys.of_player(request.user), now)
    if "".join(code.split()) != sent.code:
        raise InvalidInput(_("That is not the code that we sent last."))
    replace(request, sent.address)


@transaction.atomic
def replace(request: PlayerRequest, address: str) -> None:
    """An empty address stops the mail."""
    request.session.pop(_SENT, None)
    Player.objects.filter(pk=request.user.pk).exclude(guest_name="").update(guest_address=address)
    preferences.disown_earlier_mail(request.user)


def _mailbox_of(address: str) -> str:
    """Many providers ignore dots and whatever follows a plus."""
    name, _at, domain = address.rpartition("@")
    return digest_of(f"{name.partition('+')[0].replace('.', '')}@{domain}")
