"""What a room plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import clocks, open_rounds
from games.lobby.plans import check_level
from games.matches.errors import InvalidInput
from games.rules.catalogue import PRESETS
from games.rules.game import Game
from games.rules.phrasing import listed, quoted

MOST_BOTS = 7


class Pace(models.TextChoices):
    NOW = "now", gettext_lazy("Now")
    DAYS = "days", gettext_lazy("Over days")


@dataclass(frozen=True)
class Terms:
    # A key of `PRESETS`, which also names the game.
    preset: str = "classic"
    pace: Pace = Pace.NOW
    # By occasion, as in the house rule. They are kept, unused, while the game has no such rule.
    forfeits: Mapping[str, str] = field(default_factory=dict)
    # Their levels. They take the seats that each table has to spare.
    bots: Sequence[str] = ()
    # None to suit the pace and each table's size. Like the forfeits, it may lie unused.
    open_rounds: int | None = None

    @property
    def seconds_per_move(self) -> int:
        return 2 * clocks.MINUTE if self.pace == Pace.NOW else clocks.DAY

    def game(self, seat_count: int | None = None) -> Game:
        preset = PRESETS[self.preset]
        has_forfeits = any(rule.name == "forfeits" for rule in preset.game.house_rules)
        rules = {**preset.rules, **({"forfeits": dict(self.forfeits)} if has_forfeits else {})}
        game = preset.game(rules, seat_count or preset.game.seat_counts[0])
        if self.open_rounds is None:
            return open_rounds.to_suit(game, self.seconds_per_move)
        return open_rounds.set_to(game, self.open_rounds)


def checked(terms: Terms) -> Terms:
    """With the forfeits tidied."""
    if terms.preset not in PRESETS:
        names = {"typed": quoted(terms.preset), "presets": listed(list(PRESETS), "or")}
        raise InvalidInput(_("%(typed)s is not a preset here. Try %(presets)s.") % names)
    if len(terms.bots) > MOST_BOTS:
        raise InvalidInput(_("A room takes at most %(most)d bots.") % {"most": MOST_BOTS})
    for level in terms.bots:
        check_level(level)
    as_poker = Terms(forfeits=terms.forfeits, open_rounds=terms.open_rounds).game()
    return replace(terms, forfeits=as_poker.rules["forfeits"] or {}, bots=tuple(terms.bots))
