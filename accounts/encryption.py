"""Two-factor keys and the seeds of recovery codes, encrypted under the site's secret key."""

import base64

from allauth.mfa.models import Authenticator
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac

# Where each type of authenticator keeps its secret, in `data`.
SECRET_FIELDS = {"totp": "secret", "recovery_codes": "seed"}


def encrypt(text: str, *secret_keys: str) -> str:
    """One token for each secret key, which by default is the site's alone."""
    ciphers = map(_cipher, dict.fromkeys(secret_keys or [settings.SECRET_KEY]))
    return " ".join(cipher.encrypt(text.encode()).decode() for cipher in ciphers)


def decrypt(stored: str, *secret_keys: str) -> str | None:
    """None if it was encrypted under another secret key."""
    for cipher in map(_cipher, secret_keys or [settings.SECRET_KEY]):
        for token in stored.split():
            try:
                return cipher.decrypt(token.encode()).decode()
            except InvalidToken:
                continue
    return None


def share_between(*secret_keys: str) -> None:
    """Lets each key read what any of them can. After a restore, the site may run with either."""
    for factor in Authenticator.objects.all():
        field = SECRET_FIELDS[factor.type]
        if (secret := decrypt(factor.data[field], *secret_keys)) is not None:
            factor.data[field] = encrypt(secret, *secret_keys)
            factor.save(update_fields=["data"])


def locked_out() -> list[str]:
    """The names of the players whose second factor the site's secret key cannot read."""
    factors = Authenticator.objects.values_list("user__username", "type", "data")
    return sorted({name for name, kind, data in factors if not decrypt(data[SECRET_FIELDS[kind]])})


def _cipher(secret_key: str) -> Fernet:
    # Changing the salt would make every stored secret unreadable.
    key = salted_hmac("liars.two-factor", "", secret_key, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
