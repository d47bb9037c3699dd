"""Who may review a match. A private one has a key for that alone, which opens no table talk."""

import secrets
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from accounts.models import Player
from games.matches.errors import NotFound
from games.matches.models import Match
from games.matches.queries import table_for
from games.matches.table_view import TableView


class Reviewed(NamedTuple):
    table: TableView
    # Empty if the match is public.
    key: str
    may_watch: bool


def table_to_review(match_id: str, viewer: Player | None, key: str) -> Reviewed:
    invitation = Match.objects.filter(pk=match_id).values_list("invitation_key", flat=True).first()
    if invitation is None:
        raise NotFound
    own_key = salted_hmac("review", match_id, invitation, algorithm="sha256").hexdigest()[:20]
    try:
        table, may_watch = table_for(match_id, viewer, key), True
    except NotFound:
        if not (key.isascii() and secrets.compare_digest(key, own_key)):
            raise
        table, may_watch = table_for(match_id, viewer, invitation), False
    return Reviewed(table, own_key if table.private else "", may_watch)
