"""Finds the players whom a roster names."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.db.models.functions import Lower

from accounts.models import NAME_PATTERN, Player
from games.ladders.bulk import batches


class SitePlayers:
    """The directory that a roster is read against."""

    def by_name(self, names: Collection[str]) -> Mapping[str, int]:
        players = Player.objects.filter(is_active=True).annotate(folded=Lower("username"))
        return self._look_up(players.values_list("folded", "pk"), filter(NAME_PATTERN.match, names))

    def by_address(self, addresses: Collection[str]) -> Mapping[str, int]:
        """One that is not verified may have been typed in by a stranger."""
        known = EmailAddress.objects.filter(verified=True, user__is_active=True)
        rows = known.annotate(folded=Lower("email")).values_list("folded", "user")
        return self._look_up(rows, addresses)

    def _look_up(self, rows: QuerySet[Any, Any], texts: Iterable[str]) -> dict[str, int]:
        return {text: key for some in batches(texts) for text, key in rows.filter(folded__in=some)}
