"""What the site holds after a run, read with plain SQL and none of its own code."""

from collections import defaultdict
from dataclasses import dataclass

from psycopg.rows import dict_row

from tests.faults.record import Move

_PLAYER = "LEFT JOIN accounts_player player ON player.id = player_id"
_MEMBER = f"ladders_member member {_PLAYER} JOIN ladders_ladder ladder ON ladder.id = ladder_id"


@dataclass
class Stored:
    # By id. Each has `seats`, in order, and `times`: when each version was reached.
    matches: dict[str, dict]
    # Bids, calls, timeouts and resignations, from the rounds. A bot's has no player.
    moves: list[Move]
    members: list[dict]
    entries: list[dict]
    log_lines: list[dict]
    # The exit status and the words of `liars verify`.
    verdict: tuple[int, str]
    mails: list


def is_settled(stack, record):
    """Whether the site has nothing left to do. Low-time warnings are an hour or more away."""
    with stack.postgres.connect() as database:
        busy = database.execute(
            """SELECT FROM matches_event WHERE due_at IS NOT NULL
            UNION ALL SELECT FROM notifications_notice WHERE fate = 'waiting' AND kind <> 'low_time'
            UNION ALL SELECT FROM notifications_message WHERE fate = 'waiting'
            UNION ALL SELECT FROM matches_match WHERE status = 'playing' AND id = ANY(%s)""",
            [record.controls],
        )
        return busy.rowcount == 0


def verdict(stack):
    done = stack.run("verify")
    return done.returncode, done.stdout + done.stderr


def read(stack):
    with stack.postgres.connect() as database:

        def rows(query):
            return database.cursor(row_factory=dict_row).execute(query).fetchall()

        matches = _matches(rows)
        return Stored(
            matches,
            list(_moves(rows, matches)),
            rows(f"SELECT member.id, username, slug, rating, matches FROM {_MEMBER}"),
            rows("SELECT member_id, result_id, change FROM ladders_entry"),
            rows(
                """SELECT slug, text FROM accounts_auditentry
                JOIN tournaments_tournament tournament ON tournament.id::text = subject_key
                WHERE subject_type = 'tournaments.tournament' """
            ),
            verdict(stack),
            list(stack.smtp.mails),
        )


def _matches(rows):
    matches = {
        row["id"]: {**row, "seats": [], "times": {}} for row in rows("SELECT * FROM matches_match")
    }
    seats = f"SELECT matches_seat.*, username FROM matches_seat {_PLAYER} ORDER BY number"
    for seat in rows(seats):
        matches[seat["match_id"]]["seats"].append(seat)
    for event in rows("SELECT match_id, version, at FROM matches_event WHERE kind <> 'clock'"):
        matches[event["match_id"]]["times"][event["version"]] = event["at"].timestamp()
    return matches


def _moves(rows, matches):
    bids, versions = defaultdict(list), defaultdict(int)
    for bid in rows("SELECT * FROM matches_bid ORDER BY position"):
        bids[bid["round_id"]].append((bid["seat"], bid["code"]))
    for round in rows("SELECT * FROM matches_round ORDER BY number"):
        match, ending = round["match_id"], [(round["ended_by"], round["ending"])]
        for seat, code in bids[round["id"]] + ending * bool(round["ending"]):
            versions[match] += 1
            yield Move(match, versions[match], matches[match]["seats"][seat]["username"], code)
