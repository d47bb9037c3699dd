"""The hint that has a socket check that it may stay open. Its client never hears it."""

from functools import partial

from django.db import transaction

from liars.lib import broadcast

RECHECK = "recheck"
EVERY_SOCKET = "all"


def recheck_every_socket() -> None:
    """After the commit, since something that was public no longer is."""
    hint = {"match": "", "kind": RECHECK}
    transaction.on_commit(partial(broadcast.send, [EVERY_SOCKET], hint))
