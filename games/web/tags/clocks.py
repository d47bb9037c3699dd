"""How long is left."""

from datetime import datetime

from django import template

from games.engine.clocks import in_words
from games.matches.table_view import TableView

register = template.Library()


@register.filter
def seconds_until(deadline: datetime, now: datetime) -> int:
    return max(0, round((deadline - now).total_seconds()))


@register.filter
def starts_running(table: TableView, now: datetime) -> datetime:
    """Now, unless the clock is standing still for a showdown."""
    return max(now, table.clock.turn.showdown_until) if table.clock else now


@register.filter
def time_left(deadline: datetime, now: datetime) -> str:
    return in_words(seconds_until(deadline, now), most_units=2)


@register.filter
def rough_time_left(deadline: datetime, now: datetime) -> str:
    return rough_duration(seconds_until(deadline, now))


@register.filter
def rough_duration(seconds: int) -> str:
    return in_words(seconds, most_units=1)


@register.filter
def is_held(table: TableView, now: datetime) -> bool:
    """Whether no deadline is drawing near. Nothing but the tournament holds a stage's."""
    return table.clock is not None and table.clock.is_held_at(now) and not table.stage_ends_first
