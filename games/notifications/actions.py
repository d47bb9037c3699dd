"""Puts notices in the outbox. Doing so twice adds nothing."""

from datetime import datetime

from games import clocks
from games.matches.models import Match
from games.notifications.models import Notice


def schedule_for(match: Match, now: datetime) -> None:
    """The notices that the match calls for as it stands."""
    if not clocks.is_correspondence(match.seconds_per_move):
        return
    plans: list[tuple[Notice.Kind, int | None, datetime]] = []
    if match.turn_player_id and (started := match.turn_started_at):
        warning = clocks.warning_time(started, match.seconds_per_move)
        plans = [
            (Notice.Kind.YOUR_TURN, match.turn_player_id, started + clocks.MAIL_DELAY),
            (Notice.Kind.LOW_TIME, match.turn_player_id, warning),
        ]
    elif not match.version:
        plans = [
            (Notice.Kind.CHALLENGE, seat.player_id, match.created_at + clocks.MAIL_DELAY)
            for seat in match.seats.filter(accepted=False)
        ]
    Notice.objects.bulk_create(
        [
            Notice(
                kind=kind,
                player_id=player_id,
                match=match,
                version=match.version,
                due_at=due_at,
                created_at=now,
            )
            for kind, player_id, due_at in plans
        ],
        ignore_conflicts=True,
    )
