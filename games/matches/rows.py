"""Fetches a match and its seats."""

import re

from django.db.models import QuerySet

from database.statements import built_once
from games.matches.errors import NotFound
from games.matches.models import ID_PATTERN, Match, Seat


@built_once
def _unlocked(match_id: str) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id)


@built_once
def _locked(match_id: str) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id).select_for_update(no_key=True)


@built_once
def seats_of(match_id: str) -> QuerySet[Seat]:
    """With their players."""
    return Seat.objects.filter(match=match_id).select_related("player")


def match_named(match_id: str, locked: bool = False) -> Match:
    fetch = _locked if locked else _unlocked
    if re.fullmatch(ID_PATTERN, match_id) and (found := fetch(match_id)):
        return found[0]
    raise NotFound
