"""What must hold after a run. Each check yields a sentence for everything that does not."""

from collections import Counter
from statistics import median

from games.engine.elo import START
from tests.faults.owed import owed, times_received
from tests.faults.schedule import Kind

# The site does not notice a gap of up to this long between its heartbeats.
UNNOTICED_SECONDS = 2


def every_fault_happened(record, stored):
    yield from (f"Never happened: {kind}." for kind in Kind if not record.faults[kind])


def acknowledged_moves_are_there_once(record, stored):
    kept = Counter(stored.moves)
    for move, times in Counter(record.acknowledged).items():
        if (times, kept[move]) != (1, 1):
            yield f"{move} was acknowledged {times} times, and is there {kept[move]} times."


def no_move_is_there_unsent(record, stored):
    for move in stored.moves:
        if move.player and move.code != "timeout" and move not in record.sent:
            yield f"Nobody sent {move}."


def matches_end_and_replay(record, stored):
    for match in record.played:
        if not stored.matches[match]["ended_at"]:
            yield f"Match {match} did not end."
    status, words = stored.verdict
    if status:
        yield words


def ratings_are_applied_once(record, stored):
    rated = [m for m in stored.matches.values() if m["rated"] and m["status"] == "finished"]
    for member in stored.members:
        entries = [each for each in stored.entries if each["member_id"] == member["id"]]
        played = [
            match["id"]
            for match in rated
            if match["game"] == member["slug"]
            and any(seat["username"] == member["username"] for seat in match["seats"])
        ]
        who = f"{member['username']} on {member['slug']}"
        if sorted(each["result_id"] for each in entries) != sorted(played):
            yield f"The entries of {who} are not one for each match."
        total = START + sum(each["change"] for each in entries)
        if member["matches"] != len(played) or abs(member["rating"] - total) > 1e-6:
            yield f"The rating of {who} is not what its entries add up to."


def stages_are_applied_once(record, stored):
    dealt = []
    for tournament in record.tournaments:
        name, wins = tournament["id"], Counter()
        field = sorted(line["player"] for line in tournament["standings"])
        for stage in tournament["stages"]:
            began = {"slug": name, "text": f"Stage {stage['number']} began."}
            seated = sorted(player for table in stage["tables"] for player in table["players"])
            if stored.log_lines.count(began) != 1 or seated != field:
                yield f"Stage {stage['number']} of {name} did not begin once, for everyone."
            for table in stage["tables"]:
                dealt += table["matches"][:1]
                seats = stored.matches[table["matches"][0]]["seats"]
                wins.update(seat["username"] for seat in seats if seat["place"] == 1)
        if any(line["points"] != wins[line["player"]] for line in tournament["standings"]):
            yield f"The points of {name} are not its matches' wins."
        if (tournament["status"], len(tournament["stages"])) != ("finished", record.stages):
            yield f"{name} did not finish after {record.stages} stages."
    if sorted(dealt) != sorted(key for key, match in stored.matches.items() if match["refereed"]):
        yield "The tournaments did not deal one match for each table."


def due_notices_are_sent(record, stored):
    for notice in owed(record, stored):
        if not times_received(notice, stored.mails):
            yield f"Never arrived: {notice}."


def nobody_is_timed_out_for_an_outage(record, stored):
    for move in (each for each in stored.moves if each.code == "timeout"):
        match = stored.matches[move.match]
        began, ended = match["times"][move.version], match["times"][move.version + 1]
        overlaps = [min(ended, down.end) - max(began, down.start) for down in record.site_down]
        had = ended - began - sum(max(0, each - UNNOTICED_SECONDS) for each in overlaps)
        if had < match["seconds_per_move"]:
            yield f"{move.player} was timed out in {move.match} after {had:.1f} s of site time."


def whoever_stays_away_is_timed_out(record, stored):
    timed_out = {move.match for move in stored.moves if move.code == "timeout"}
    yield from (f"Nobody timed out in {key}." for key in record.controls if key not in timed_out)


def moves_are_quick_without_redis(record, stored):
    """By medians, and against the whole run's, since a busy machine slows any request."""
    usual = median(move.end - move.start for move in record.move_times)
    for outage in record.redis_down:
        if (seconds := median(record.seconds_a_move(outage))) >= usual + 1:
            yield f"Without Redis the median move took {seconds:.2f} s, against {usual:.2f} s."


def no_move_takes_a_second_without_redis(record, stored):
    """For the long run only, which has a machine to itself."""
    if (slowest := max(record.seconds_a_move(*record.redis_down))) >= 1:
        yield f"Without Redis a move took {slowest:.2f} s."


def no_answer_is_a_500(record, stored):
    if count := record.retried.count("500"):
        yield f"{count} requests were answered with a 500."


CHECKS = [
    every_fault_happened,
    acknowledged_moves_are_there_once,
    no_move_is_there_unsent,
    matches_end_and_replay,
    ratings_are_applied_once,
    stages_are_applied_once,
    due_notices_are_sent,
    nobody_is_timed_out_for_an_outage,
    whoever_stays_away_is_timed_out,
    moves_are_quick_without_redis,
    no_answer_is_a_500,
]
