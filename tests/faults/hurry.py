"""Brings due times forward in the database, so that a short run need not wait them out."""

from contextlib import suppress

import psycopg

from tests.faults.players import SHORT_CLOCK

_LEASED = "due_at > now() + interval '5 seconds'"
_DELAY = "interval '2 minutes'"
_WAITING_ROWS = {
    "matches_event": _LEASED,
    "matches_match": f"""status = 'playing' AND (turn_player_id IS NULL AND {_LEASED}
        OR seconds_per_move = {SHORT_CLOCK} AND due_at > deadline + interval '5 seconds')""",
    "tournaments_tournament": _LEASED,
    "notifications_message": _LEASED,
    "notifications_notice": f"""{_LEASED} AND kind <> 'low_time'
        AND (player_id IS NULL OR created_at < now() - {_DELAY})""",
}


def keep_hurrying(stack, record):
    aged = []
    while True:
        stack.sleep(0.5)
        # PostgreSQL is down, or a row is locked. The site must never be the one to give way.
        with suppress(psycopg.OperationalError), stack.postgres.connect() as database:
            database.execute("SET lock_timeout = '100ms'")
            while True:
                _age_notices(database, record.left, aged)
                for table, waiting in _WAITING_ROWS.items():
                    rows = f"SELECT id FROM {table} WHERE {waiting} FOR NO KEY UPDATE SKIP LOCKED"
                    database.execute(f"UPDATE {table} SET due_at = now() WHERE id IN ({rows})")
                stack.sleep(1)


def _age_notices(database, left, aged):
    """A match's are aged when it has gone quiet, along with what its players have seen."""
    older = f"UPDATE notifications_notice SET created_at = created_at - {_DELAY} WHERE"
    database.execute(f"{older} kind = 'tournament' AND created_at > now() - {_DELAY}")
    quiet = database.execute(
        """SELECT id FROM matches_match
        WHERE (ended_at IS NOT NULL OR id = ANY(%s)) AND id <> ALL(%s)
        AND id NOT IN (SELECT match_id FROM matches_event WHERE due_at IS NOT NULL)""",
        [list(left), aged],
    )
    for (match,) in quiet.fetchall():
        with database.transaction():
            database.execute(f"{older} match_id = %s", [match])
            seen = f"UPDATE matches_seat SET seen_at = seen_at - {_DELAY} WHERE match_id = %s"
            database.execute(seen, [match])
        aged.append(match)
