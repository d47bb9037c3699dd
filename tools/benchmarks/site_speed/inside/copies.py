"""Fills a site with copies of the originals, each with other players and an earlier time."""

from contextlib import contextmanager

from allauth.account.models import EmailAddress
from django.core.management.color import no_style
from django.db import connection, transaction

from accounts.models import Player
from games.ladders.models import RatedMatch
from games.matches.models import Bid, Event, Match, Round, Seat
from games.notifications.models import Notice
from tools.benchmarks.site_speed.inside import surroundings
from tools.benchmarks.site_speed.inside.surroundings import sql

_MODELS = (Match, Seat, Round, Bid, Event, RatedMatch, Notice)
_MOST_ROUNDS = 64


def fill(originals, running):
    players = max(8, running // 5)
    # An index built over the originals' old row versions could not be used for as long as any
    # older transaction stayed open on the server.
    sql(f"VACUUM FULL {', '.join(model._meta.db_table for model in _MODELS)}")
    with transaction.atomic():
        sql("SET LOCAL maintenance_work_mem = '512MB'")
        first = _add_players(players, originals.first_player)
        counts = {"running": running, "finished": running // 5, "waiting": running // 25}
        _list_copies([(getattr(originals, name), count) for name, count in counts.items()])
        # The four originals' players become four others, who differ from copy to copy.
        stride = f"(1 + c.n / {players} % {players // 4 - 1})"
        player = f"{first} + (c.n + ({{}} - {originals.first_player}) * {stride}) % {players}"
        sql("SET CONSTRAINTS ALL IMMEDIATE")
        with _without_indexes(_MODELS):
            for model in _MODELS:
                _copy(model, player)
        for statement in connection.ops.sequence_reset_sql(no_style(), [Round]):
            sql(statement)
        sql("ANALYZE")
        surroundings.add(first)
    sql("VACUUM ANALYZE")  # As it would have by itself, in time.


def _add_players(count, like):
    first = Player.objects.latest("pk").pk + 1
    own = {"id": f"{first} + n", "username": "'copy' || n"}
    own["email"] = "'copy' || n || '@example.invalid'"
    _insert(Player, own, f"{Player._meta.db_table} t, generate_series(0, {count - 1}) n", like)
    for statement in connection.ops.sequence_reset_sql(no_style(), [Player]):
        sql(statement)
    sql(
        f'INSERT INTO {EmailAddress._meta.db_table} (user_id, email, verified, "primary") '
        f"SELECT id, email, true, true FROM {Player._meta.db_table} WHERE id >= {first}"
    )
    return first


def _list_copies(groups):
    sql("CREATE TEMP TABLE copies (n bigint, original text, id text, age interval) ON COMMIT DROP")
    done = 0
    for keys, count in groups:
        # An odd factor scatters the keys as random ones are scattered, and repeats none.
        sql(
            "INSERT INTO copies SELECT n, (%s::text[])[1 + n %% %s], "
            "lpad(to_hex(n * 2654435761 %% 4294967296), 8, '0'), "
            "(1 + n * 7919 %% 21600) * interval '1 second' "
            "FROM generate_series(%s::bigint, %s) n",
            [keys, len(keys), done + 1, done + count],
        )
        done += count
    sql("CREATE INDEX ON copies (original)")
    sql("ANALYZE copies")


def _copy(model, player):
    round_id = f"(1000 + c.n) * {_MOST_ROUNDS} + {{}}.number"
    own, source, original = {}, f"{model._meta.db_table} t", "t.match_id"
    for field in model._meta.concrete_fields:
        if field.related_model is Player:
            own[field.column] = player.format(f"t.{field.column}")
        elif field.get_internal_type() == "DateTimeField":
            own[field.column] = f"t.{field.column} - c.age"
    own["match_id"] = "c.id"
    if model is Match:
        own["id"], original = "c.id", "t.id"
    elif model is Round:
        own["id"] = round_id.format("t")
    elif model is Bid:
        own["round_id"], original = round_id.format("r"), "r.match_id"
        source += f" JOIN {Round._meta.db_table} r ON r.id = t.round_id"
    elif model is Notice:
        own["occasion"] = "replace(t.occasion, t.match_id, c.id)"
    # Row by row, so that a match's rows lie far apart, as they do when it takes days.
    copies = f"LATERAL (SELECT * FROM copies WHERE original = {original} OFFSET 0) c"
    _insert(model, own, f"{source}, {copies}")


def _insert(model, own, source, only=None):
    """Any column that is not given is as in the row `t`, except for a serial key."""
    columns = [f.column for f in model._meta.concrete_fields if f.column != "id" or "id" in own]
    names = ", ".join(map(connection.ops.quote_name, columns))
    values = ", ".join(own.get(column, f't."{column}"') for column in columns)
    where = f"WHERE t.id = {only}" if only else ""
    sql(f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source} {where}")


@contextmanager
def _without_indexes(models):
    """Making them afterwards is several times quicker, and checks every constraint as well."""
    tables = [[model._meta.db_table for model in models]]
    constraints = sql(
        "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) "
        "FROM pg_constraint WHERE conrelid = ANY(%s::regclass[]) AND contype IN ('f', 'u')",
        tables,
    )
    for table, name, _ in constraints:
        sql(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    indexes = sql(
        "SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index "
        "WHERE indrelid = ANY(%s::regclass[]) AND NOT indisprimary",
        tables,
    )
    for name, _ in indexes:
        sql(f"DROP INDEX {name}")
    yield
    for _, definition in indexes:
        sql(definition)
    for table, name, definition in constraints:
        sql(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
