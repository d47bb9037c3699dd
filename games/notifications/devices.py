"""Subscriptions to web push, and the site's key that they are bound to."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games.matches.errors import InvalidInput
from games.notifications import hosts
from games.notifications.models import Device, PushKey

MOST_DEVICES = 10
# Holds the key of this browser's device. A session would not, since a new password starts another.
COOKIE = "push_device"
_AUTH_BYTES = 16


def private_key() -> ec.EllipticCurvePrivateKey:
    """Made on first use. It is in the database so that every process and backup has it."""
    stored = PushKey.objects.first()
    if stored is None:
        stored = PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})[0]
    key = serialization.load_pem_private_key(stored.pem.encode(), password=None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def public_key() -> str:
    encoding, form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return _as_text(private_key().public_key().public_bytes(encoding, form))


@transaction.atomic
def subscribe(player: Player, endpoint: str, p256dh: str, auth: str, now: datetime) -> Device:
    """A browser belongs to whoever subscribed last. Past the limit, the oldest device goes."""
    hosts.check(endpoint, settings.PUSH_HOSTS)
    try:
        point, secret = (urlsafe_b64decode(f"{text}==") for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        secret = b""
    if len(secret) != _AUTH_BYTES:
        raise InvalidInput(_("The browser sent keys that cannot be used for push."))
    Device.objects.filter(endpoint=endpoint).exclude(player=player).delete()
    keys = {"p256dh": _as_text(point), "auth": _as_text(secret)}
    device, _is_new = Device.objects.update_or_create(
        endpoint=endpoint, defaults={"player": player, "created_at": now, **keys}
    )
    for oldest in player.devices.order_by("-pk")[MOST_DEVICES:]:
        oldest.delete()
    return device


def remove(player: Player, device_id: int) -> None:
    player.devices.filter(pk=device_id).delete()


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    encoding, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(encoding, form, serialization.NoEncryption()).decode()


def _as_text(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
