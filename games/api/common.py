"""What the API's routes share."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.responses import codes_4xx

from accounts.models import Player
from games.api import schemas
from games.ladders import access
from games.ladders.models import Ladder
from games.matches.errors import InvalidInput, NotFound


class TokenRequest(HttpRequest):
    auth: Player


def answers(schema: type, status: int = 200) -> dict[Any, type]:
    return {status: schema, codes_4xx | {422}: schemas.Error}


def refuse_a_body(request: TokenRequest) -> None:
    if b"".join(request.body.split()) not in (b"", b"{}", b"null"):
        raise InvalidInput(_("This request takes no body."))


def ladder_to_play_on(slug: str, player: Player) -> Ladder:
    try:
        return access.named(slug, player)
    except NotFound as unknown:
        raise InvalidInput(str(unknown)) from None
