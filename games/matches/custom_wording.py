"""A host's own wording of a house rule, such as a forfeit. It is hidden as their talk would be."""

from collections.abc import Collection, Iterable

from django.utils import timezone

from accounts.models import Player
from accounts.relations import unheard_by
from games.matches.models import Match
from games.rules.catalogue import GAMES, set_up
from games.rules.game import Game
from games.rules.house_rules import WordingRule


def unheard_hosts(matches: Iterable[Match], viewer: Player | None) -> set[int]:
    """One query for them all, and none unless one of them has such words."""
    hosts = {match.host_id for match in matches if _worded_rules(match)}
    hosts -= {viewer.pk} if viewer else set()
    if not hosts:
        return set()
    return set(unheard_by(viewer, timezone.now()).filter(pk__in=hosts).values_list("pk", flat=True))


def game_as_shown(match: Match, unheard: Collection[int]) -> Game:
    hidden = dict.fromkeys(_worded_rules(match) if match.host_id in unheard else ())
    return set_up(match.game, match.rules | hidden, match.seat_count)


def _worded_rules(match: Match) -> list[str]:
    """On a ladder or in a tournament, the words are not the host's."""
    if match.rated or match.drawn:
        return []
    rules = (rule for rule in GAMES[match.game].house_rules if isinstance(rule, WordingRule))
    return [rule.name for rule in rules if match.rules.get(rule.name)]
