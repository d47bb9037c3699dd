"""A reviewed match as plain values. docs/api.md describes the format."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from accounts.names import exported
from games.engine.analysis.moves import ReviewedBid, ReviewedRound, sum_up
from games.matches.table_view import TableView

# Raise it when a field goes or changes its meaning.
FORMAT = 1


def of_match(table: TableView, rounds: Sequence[ReviewedRound]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "id": table.id,
        "game": table.game.key,
        "rules": table.game.rules,
        "status": table.status,
        "outcome": table.outcome,
        "ruling": table.ruling or None,
        "ended_at": table.ended_at,
        "you": table.you,
        "seats": [
            {
                "player": exported(seat.name),
                "bot": seat.is_bot,
                "guest": seat.is_guest,
                "level": seat.bot_level,
                "place": seat.place,
            }
            | asdict(sum_up(rounds, seat.number))
            for seat in table.seats
        ],
        "rounds": [_round(round) for round in rounds],
    }


def _round(round: ReviewedRound) -> dict[str, Any]:
    seen, ending = round.seen, round.ending
    verdict = {"mark": ending.mark, "better_raise": ending.better_raise}
    return {
        "number": seen.number,
        "opener": seen.opener,
        "cards": [standing.cards for standing in seen.before],
        "health": [standing.health for standing in seen.before],
        "hands": seen.hands,
        "board": seen.board,
        "bids": [_bid(bid) for bid in round.bids],
        "result": seen.result and asdict(seen.result) | verdict,
        "stakes": [stake._asdict() for stake in round.stakes],
    }


def _bid(bid: ReviewedBid) -> dict[str, Any]:
    return {
        "seat": bid.seat,
        "bid": bid.code,
        "chance": bid.chance,
        "next_seat": bid.next_seat,
        "next_chance": bid.next_chance,
        "was_true": bid.was_true,
        "mark": bid.mark,
    }
