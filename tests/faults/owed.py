"""The mail that a run calls for, worked out from its matches and never from the outbox."""

import re
from collections import Counter
from typing import NamedTuple

from tests.faults.players import HOUR


class Owed(NamedTuple):
    """One paragraph of a mail to this address must match both patterns."""

    to: str
    about: str
    says: str


def owed(record, stored):
    yield from (Owed(address, "Never started", "") for address in record.invited)
    for move in stored.moves:
        if move.code == "timeout":
            yield _to(move.player, f"/m/{move.match}", "Your time ran out")
        if move.version + 1 == stored.matches[move.match]["version"]:
            yield from _about_the_end(stored.matches[move.match], move)
    for match in (stored.matches[key] for key in record.left):
        yield _to(match["seats"][match["turn"]]["username"], f"/m/{match['id']}", "It is your turn")
        # The guest started it by joining, and so knows.
        (host,) = (seat for seat in match["seats"] if seat["player_id"] == match["host_id"])
        yield _to(host["username"], f"/m/{match['id']}", "The match has started")
    for tournament in record.tournaments:
        news = [f"stage {stage['number']} has begun" for stage in tournament["stages"]]
        for line in tournament["standings"]:
            for says in (*news, "You finished"):
                yield _to(line["player"], rf"/tournaments/{tournament['id']}\b", says)


def _about_the_end(match, last_move):
    """Whoever made the last move has seen the end, and short clocks get no mail of it."""
    people = {seat["username"] for seat in match["seats"]} - {None}
    if match["status"] != "finished" or match["seconds_per_move"] < HOUR or len(people) < 2:
        return
    for player in people - {last_move.player}:
        yield _to(player, f"/m/{match['id']}", "won the match|in a draw|share first place")
        if match["rated"]:
            yield _to(player, f"/m/{match['id']}", "Your rating on")


def _to(player, about, says):
    return Owed(f"{player}@example.test", about, says)


def times_received(notice, mails):
    parts = (part for mail in mails if mail.to == notice.to for part in mail.text.split("\n\n"))
    return sum(bool(re.search(notice.about, p) and re.search(notice.says, p)) for p in parts)


def duplicates(mails):
    return sum(count - 1 for count in Counter(mail.id for mail in mails).values())
