"""How far a match has got, so that an open page can find out in one query that it is behind."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils.crypto import salted_hmac

from liars.lib import sql

_TALK = "count(*) || '/' || count(*) FILTER (WHERE removed) FROM matches_chatmessage"
# Each move adds one event and one version, so the difference counts the events that are no move.
_SQL = f"""
SELECT id, version, party_id, EXISTS (SELECT 1 FROM matches_offer WHERE match_id = m.id),
  ruling, rematch_id,
  (SELECT count(*) FROM matches_event WHERE match_id = m.id) - version,
  (SELECT {_TALK} WHERE match_id = m.id)
FROM matches_match m WHERE id IN ({{}})
"""
_PARTY_SQL = f"""
SELECT id, address,
  (SELECT count(*) + count(ended_at) FROM matches_match WHERE party_id = p.id),
  (SELECT {_TALK} WHERE party_id = p.id)
FROM matches_party p WHERE id IN ({{}})
"""


@dataclass(frozen=True)
class MatchProgress:
    match_id: str
    version: int
    # Changes with whatever `version` ignores: the talk, the seats, the clock, offers and the party.
    besides_play: tuple[object, ...]
    # Most matches never have one, and so are spared a query. It is no part of the mark.
    has_offers: bool = field(repr=False)

    @cached_property
    def mark(self) -> str:
        """Signed, so that only somebody who was shown the table can ask whether it has changed."""
        return salted_hmac("progress", repr(self), algorithm="sha256").hexdigest()[:16]

    def at(self, version: int) -> "MatchProgress":
        return self if version == self.version else replace(self, version=version)


def progress_of(match_ids: Collection[str]) -> dict[str, MatchProgress]:
    """Read this before the rest of a page, so that its mark is never newer than its content."""
    rows = sql.rows(_SQL.format(sql.placeholders(match_ids)), match_ids)
    keys = {party for _key, _version, party, *_rest in rows if party}
    parties = sql.rows(_PARTY_SQL.format(sql.placeholders(keys)), keys) if keys else []
    by_party = {party: rest for party, *rest in parties}
    return {
        key: MatchProgress(key, version, (*rest, *by_party.get(party, ())), bool(has_offers))
        for key, version, party, has_offers, *rest in rows
    }
