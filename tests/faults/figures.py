"""A run's figures, as a Markdown table."""

from collections import Counter
from statistics import median

from tests.faults.owed import duplicates, owed, times_received


def table(record, stored):
    played = [stored.matches[key] for key in record.played]
    with_bots = sum(any(not seat["username"] for seat in match["seats"]) for match in played)
    kept, acknowledged = set(stored.moves), set(record.acknowledged)
    timeouts = [move for move in stored.moves if move.code == "timeout"]
    notices = list(owed(record, stored))
    slow = record.seconds_a_move(*record.redis_down)
    rows = {
        "Matches played out": f"{len(played)}, of which {with_bots} with bots",
        "Faults": _counted(record.faults),
        "Time with the web process or PostgreSQL down": _seconds(
            sum(b - a for a, b in record.site_down)
        ),
        "Requests made again": _counted(Counter(record.retried)),
        "Moves acknowledged": len(acknowledged),
        "Of those, lost": len(acknowledged - kept),
        "Moves stored whose answer was lost": len(kept & record.sent - acknowledged),
        "Results rated": len({entry["result_id"] for entry in stored.entries}),
        "Stages": sum(len(tournament["stages"]) for tournament in record.tournaments),
        "Notices owed": len(notices),
        "Of those, never received": sum(not times_received(n, stored.mails) for n in notices),
        "Mails received": f"{len(stored.mails)}, of which {duplicates(stored.mails)} duplicates",
        "Timeouts of players who stayed away": sum(m.match in record.controls for m in timeouts),
        "Other timeouts": sum(move.match not in record.controls for move in timeouts),
        "A move with Redis down or frozen": (
            f"median {_seconds(median(slow), 2)}, slowest {_seconds(max(slow), 2)}, of {len(slow)}"
        ),
        "From PostgreSQL's return to the site's, at most": _seconds(max(record.site_returns)),
        "From a cycle's last fault to a sweep, at most": _seconds(max(record.sweep_returns)),
    }
    return "\n".join(["| What | Figure |", "|---|---|", *(f"| {a} | {rows[a]} |" for a in rows)])


def _counted(counter):
    return "; ".join(f"{name}: {count}" for name, count in sorted(counter.items()))


def _seconds(seconds, places=1):
    return f"{seconds:.{places}f} s"
