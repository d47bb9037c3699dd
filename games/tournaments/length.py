"""How long a planned tournament is likely to take."""

from dataclasses import dataclass

from games.engine.formats.terms import planned_stages
from games.lobby.length import length_of
from games.lobby.plans import TablePlan
from games.tournaments.models import Tournament

# An assumption, which the form states: a stage waits for a table that is half again as slow.
_SLOWEST_TABLE = 1.5


@dataclass(frozen=True)
class Estimate:
    players: int
    stages: int
    moves_a_match: int
    usual_seconds: int
    # With a deadline for each stage.
    longest_seconds: int | None
    is_mostly_adjudicated: bool


def estimate(tournament: Tournament, players: int) -> Estimate | None:
    """None for a game whose length has no model."""
    game = tournament.set_up_game(min(players, tournament.table_size))
    match = length_of(TablePlan(game, tournament.seconds_per_move))
    if match is None:
        return None
    stages = planned_stages(tournament.terms, players)
    in_a_row, limit = 1 if tournament.all_at_once else stages, tournament.stage_seconds
    table = match.usual_seconds * tournament.best_of
    slowest = round(table * _SLOWEST_TABLE)
    return Estimate(
        players,
        stages,
        match.moves,
        in_a_row * min(slowest, limit or slowest),
        limit and in_a_row * limit,
        limit is not None and limit < table,
    )
