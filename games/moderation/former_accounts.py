"""Keeps a suspension and blocks from being shed by deleting an account and signing up again.

A new account takes over both if it has the old one's confirmed address, its account at a provider,
or its name together with its address. A name alone, which anybody may choose, brings only the
blocks. An address that the old account never confirmed may not have been its own, so alone it
brings nothing.
"""

import contextlib
from datetime import datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import email_confirmed, user_signed_up
from allauth.socialaccount.signals import social_account_added
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Player, Relation
from accounts.providers import connections
from accounts.queries import verified_address
from accounts.relations import RelationRefused
from games import player_actions
from games.moderation.models import FormerAccount, Report


def connect() -> None:
    """`accounts` cannot call into `games`, so these receive allauth's own signals."""
    user_signed_up.connect(_signed_up)
    email_confirmed.connect(_address_confirmed)
    social_account_added.connect(_connected)


@transaction.atomic
def remember(player: Player, now: datetime) -> None:
    """Just before the account is deleted. Nothing is kept if there is nothing to take over."""
    address = verified_address(player)
    digests = {
        "name": _digest(player.username),
        "address": _digest(address) if address else "",
        "name_and_address": _digest(player.username, player.email),
        "connections": " ".join(_connection_digests(player)),
    }
    FormerAccount.objects.update_or_create(player=player, defaults=digests)
    spent(now).filter(player=player).delete()
    player.accusations.update(about="")


def spent(now: datetime) -> QuerySet[FormerAccount]:
    """Those with no suspension, block or waiting report left."""
    blocks = Relation.objects.filter(other=OuterRef("player"), kind=Relation.Kind.BLOCK)
    reports = Report.objects.filter(accused=OuterRef("player"), verdict="")
    unsuspended = FormerAccount.objects.exclude(player__suspended_until__gt=now)
    return unsuspended.filter(~Exists(blocks), ~Exists(reports))


def _signed_up(user: Player, **more: Any) -> None:
    _recognise(user, user.email, timezone.now(), by_name_too=True)


def _address_confirmed(email_address: EmailAddress, **more: Any) -> None:
    _recognise(email_address.user, email_address.email, timezone.now(), by_name_too=False)


def _connected(sociallogin: Any, **more: Any) -> None:
    player = sociallogin.user
    _recognise(player, player.email, timezone.now(), by_name_too=False)


def _recognise(player: Player, address: str, now: datetime, by_name_too: bool) -> None:
    """Each is taken over once, so that what a moderator or a blocker has lifted stays lifted."""
    others = FormerAccount.objects.exclude(heirs=player).exclude(player=player)
    namesakes = Q(name=_digest(player.username))
    is_same = Q(address=_digest(address))
    is_same |= namesakes & Q(name_and_address=_digest(player.username, address))
    for digest in _connection_digests(player):
        is_same |= Q(connections__contains=digest)
    for former in others.filter(is_same).select_related("player"):
        former.heirs.add(player)
        _take_over_blocks(former, player, now)
        if (until := former.player.suspended_until) and until > now:
            reason = _("The suspension of your earlier account has not ended.")
            player_actions.suspend(player, (until - now) / timedelta(days=1), player, reason, now)
    if by_name_too:
        for former in others.filter(namesakes):
            _take_over_blocks(former, player, now)


def _take_over_blocks(former: FormerAccount, player: Player, now: datetime) -> None:
    blocks = Relation.objects.filter(other=former.player_id, kind=Relation.Kind.BLOCK)
    for block in blocks.select_related("player"):
        with contextlib.suppress(RelationRefused):  # The blocker's list is full.
            player_actions.block(block.player, player, now)


def _connection_digests(player: Player) -> list[str]:
    return [_digest(each.provider, each.uid) for each in connections.of(player)]


def _digest(*parts: str) -> str:
    return salted_hmac("former-account", " ".join(parts).lower(), algorithm="sha256").hexdigest()
