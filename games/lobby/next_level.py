"""After a win against the site's bots, the same table with better ones."""

from django.utils.translation import gettext as _

from games.engine import bots
from games.lobby.plans import TablePlan
from games.matches.errors import InvalidInput
from games.matches.table_view import TableView


def level_after(table: TableView) -> str | None:
    """The one above the best of the bots, if the viewer beat them all. A room chooses its own."""
    levels = [seat.bot_level for seat in table.others]
    has_won = table.ended_at is not None and table.winners == [table.your_seat]
    if not (has_won and all(levels)) or table.party_id:
        return None
    best = max(bots.LEVELS.index(level) for level in levels)
    return next(iter(bots.LEVELS[best + 1 :]), None)


def plan_after(table: TableView) -> TablePlan:
    if (level := level_after(table)) is None:
        raise InvalidInput(_("That match leads to no next level."))
    levels = [level] * len(table.others)
    return TablePlan(
        table.game, table.seconds_per_move, private=True, bots=levels, coach=table.coach
    )
