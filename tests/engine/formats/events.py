"""Builds and plays events. Unless a test says otherwise, a player's key is their seed."""

from dataclasses import replace

from games.engine.formats.event import Entrant, Event, Terms
from games.engine.formats.pairing import knock_on, next_tables
from games.engine.formats.standings import standings
from games.engine.formats.terms import DEFAULT_TIEBREAKS


def new_event(format_, players, tables=(), **terms):
    terms.setdefault("tiebreaks", DEFAULT_TIEBREAKS[format_])
    entrants = tuple(Entrant(seed, seed) for seed in range(1, players + 1))
    return Event(Terms(format_, **terms), entrants, tuple(tables))


def stored(event, tables, instead_of=()):
    kept = [table for table in event.tables if table not in instead_of]
    return replace(event, tables=tuple(sorted([*kept, *tables], key=lambda table: table.stage)))


def changed(event, *keys, **changes):
    entrants = (replace(one, **changes) if one.key in keys else one for one in event.entrants)
    return replace(event, entrants=tuple(entrants))


def without(event, *keys):
    return changed(event, *keys, has_left=True)


def with_late_entrant(event):
    key = len(event.entrants) + 1
    return replace(event, entrants=(*event.entrants, Entrant(key, key, is_late=True)))


def decided(table, merit=lambda key: -key, forfeited=()):
    """The greater a player's merit, the better their place."""
    scores = [(0,) if key in forfeited else (1, merit(key)) for key in table.players]
    places = tuple(1 + sum(other > score for other in scores) for score in scores)
    return replace(table, places=places, forfeited=frozenset(forfeited))


def won_by(table, winner):
    return decided(table, lambda key: (key == winner, -key))


def paired(event):
    return stored(event, next_tables(event))


def played(event, stages=1000, result=decided):
    """Finishes the open tables and plays on. The favourites win, unless `result` says otherwise."""
    open_tables = [table for table in event.tables if not table.is_decided]
    event = stored(event, map(result, open_tables), instead_of=open_tables)
    for _ in range(stages):
        if not (tables := next_tables(event)):
            break
        tables = [table if table.is_decided else result(table) for table in tables]
        event = replace(event, tables=(*event.tables, *tables))
    return event


def corrected(event, before, after):
    return stored(event, [after], instead_of=[before, *knock_on(event, before, after)])


def at(event, slot):
    return next(table for table in event.tables if table.slot == slot)


def line_ups(tables):
    return [table.players for table in tables]


def order(event):
    """Best first, with those who share a place together."""
    places = {}
    for row in standings(event):
        places.setdefault(row.place, []).append(row.key)
    return list(places.values())
