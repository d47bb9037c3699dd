"""What the API's routes share."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from games.api import schemas
from games.ladders import access
from games.ladders.models import Ladder
from games.matches.errors import InvalidInput, NotFound

_ERROR_STATUSES = frozenset({400, 401, 403, 404, 405, 408, 409, 413, 422, 429})


class TokenRequest(HttpRequest):
    auth: Player


def answers(schema: type, status: int = 200) -> dict[Any, type]:
    return {status: schema, _ERROR_STATUSES: schemas.Error}


def refuse_a_body(request: TokenRequest) -> None:
    if b"".join(request.body.split()) not in (b"", b"{}", b"null"):
        raise InvalidInput(_("This request takes no body."))


def ladder_to_play_on(slug: str, player: Player) -> Ladder:
    try:
        return access.named(slug, player)
    except NotFound as unknown:
        raise InvalidInput(str(unknown)) from None
