"""What a table is worth to each of its players, in whole units so that equals compare equal."""

from games.engine.formats.event import Bye, Event, Table

# 840 is divisible by twice any number of opponents. Its square keeps a mean of shares whole too.
WIN = 840**2
HALF = WIN // 2
_FOR_A_BYE = {Bye.FULL: WIN, Bye.REQUESTED: HALF, Bye.REST: 0}


def halves_against(table: Table, key: int) -> dict[int, int]:
    """By opponent: 2 for finishing above them, 1 for a tie and 0 otherwise."""
    assert table.places is not None
    mine, has_forfeited = table.place_of(key), key in table.forfeited
    return {
        other: 0 if has_forfeited else 1 + (mine < theirs) - (mine > theirs)
        for other, theirs in zip(table.players, table.places, strict=True)
        if other != key
    }


def earned(table: Table, key: int) -> int:
    if key in table.forfeited:
        return 0
    if table.bye:
        return _FOR_A_BYE[table.bye]
    halves = halves_against(table, key)
    return HALF * sum(halves.values()) // len(halves)


def totals(event: Event) -> dict[int, int]:
    points = dict.fromkeys(event.seeds, 0)
    for table in event.tables:
        if table.is_decided:
            for key in table.players:
                points[key] += earned(table, key)
    return points
