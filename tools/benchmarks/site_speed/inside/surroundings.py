"""What a site with so many matches also holds: a ladder's ledger, mail, vacations, open pages."""

from collections import defaultdict
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from accounts.models import Player
from games.engine.clocks import Reason
from games.ladders import ranks
from games.ladders.models import Entry, Ladder, Member, RatedMatch
from games.ladders.tally import count_result
from games.matches.models import ClockCredit, Match, Presence, Seat, Status
from games.notifications.models import Channel, Fate, Message, Notice


def sql(statement, params=None):
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        return cursor.fetchall() if cursor.description else None


def add(first_copy):
    now, players = timezone.now(), Player.objects.filter(pk__gte=first_copy)
    keys = list(players.values_list("pk", flat=True))
    _rate(Ladder.objects.get(slug="poker"), keys, now)
    _add_credits(keys[::20], now)
    watched = Match.objects.filter(status=Status.PLAYING).values_list("pk", "host")
    Presence.objects.bulk_create(
        Presence(socket=key, match_id=key, player_id=host, expires_at=now + timedelta(hours=1))
        for key, host in watched[: len(keys) // 10]
    )
    sql(
        f"INSERT INTO {Message._meta.db_table} "
        "(channel, player_id, key, created_at, fate, attempts, problem) "
        "SELECT %s, player_id, md5(id::text), created_at, fate, 1, '' "
        f"FROM {Notice._meta.db_table} WHERE fate = %s",
        [Channel.EMAIL.value, Fate.SENT.value],
    )
    sql(
        f"INSERT INTO {Message.notices.through._meta.db_table} (message_id, notice_id) "
        f"SELECT m.id, n.id FROM {Message._meta.db_table} m "
        f"JOIN {Notice._meta.db_table} n ON m.key = md5(n.id::text)"
    )


def _rate(ladder, players, now):
    members = {member.player_id: member for member in ladder.members.all()}
    ladder.members.all().delete()
    members |= {key: Member(ladder=ladder, player_id=key) for key in players}
    tables, entries = defaultdict(list), []
    seats = Seat.objects.filter(match__status=Status.FINISHED).order_by("match", "number")
    for key, player, place in seats.values_list("match", "player", "place"):
        tables[key].append((members[player], place))
    for position, (key, table) in enumerate(tables.items(), 1):
        steps = count_result(*zip(*table, strict=True))
        for (member, place), step in zip(table, steps, strict=True):
            member.listed, member.last_played_at = True, now
            same = {"ladder": ladder, "position": position, "result_id": key, "at": now}
            entries.append(Entry(member=member, place=place, **same, **step._asdict()))
    Member.objects.bulk_create(members.values(), 5000)
    Entry.objects.bulk_create(entries, 5000)
    sql(
        f"UPDATE {RatedMatch._meta.db_table} SET state = 'counted', position = e.position "
        f"FROM {Entry._meta.db_table} e WHERE e.result_id = match_id"
    )
    Ladder.objects.filter(pk=ladder.pk).update(ledger_length=len(tables))
    ranks.recount_all(ladder)


def _add_credits(players, now):
    """Vacations and outages, all too long ago to move a deadline."""
    then = {"starts_at": now - timedelta(days=9), "ends_at": now - timedelta(days=8)}
    ClockCredit.objects.bulk_create(
        [ClockCredit(reason=Reason.VACATION, player_id=key, **then) for key in players]
        + [ClockCredit(reason=Reason.OUTAGE, **then) for _ in players[::50]]
    )
