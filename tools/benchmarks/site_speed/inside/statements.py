"""The SQL that pages, a move and the regular tasks run."""

import re
from contextlib import contextmanager

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from games.matches import heartbeat
from games.matches.models import Match
from games.matches.queries import table_for
from games.matches.seat_view import match_view
from liars.celery import make_app
from tools.benchmarks.site_speed.inside.sign_ins import signed_in
from tools.benchmarks.site_speed.inside.surroundings import sql

_LIST = re.compile(r"(\(%s\)|%s)(, \1)+")


@contextmanager
def _recording():
    statements = []

    def record(execute, statement, params, many, context):
        if "SAVEPOINT" not in statement:
            statements.append((statement, params))
        return execute(statement, params, many, context)

    with connection.execute_wrapper(record):
        yield statements


def _shapes(request):
    """Of a second request, so that caches are as on a running site. Nothing is kept."""
    for _ in range(2):
        with transaction.atomic(), _recording() as statements:
            assert request().status_code == 200
            transaction.set_rollback(True)
    return [_LIST.sub(r"\1", statement) for statement, _ in statements]


def of_page(viewer, path):
    browser = Client(SERVER_NAME="127.0.0.1")
    browser.cookies["sessionid"] = viewer.session
    return _shapes(lambda: browser.get(path))


def of_move(match_id):
    match = Match.objects.get(pk=match_id)
    mover = match.turn_player
    code = match_view(table_for(match_id, mover), mover).legal_moves[0]
    headers = {"Authorization": f"Bearer {signed_in(mover).token}"}
    client = Client(SERVER_NAME="127.0.0.1", headers=headers)
    path, body = f"/api/v1/matches/{match_id}/moves", {"version": match.version, "move": code}
    return _shapes(lambda: client.post(path, body, "application/json"))


def of_idle_sweep():
    """For each statement of beat's tasks: its plan, and its plan with sequential scans barred."""
    app = make_app()
    app.loader.import_default_modules()
    for _ in range(2):  # The first does whatever a new site has due.
        heartbeat.renew(timezone.now)
        with _recording() as statements:
            for entry in app.conf.beat_schedule.values():
                app.tasks[entry["task"]].run()
    return [(text, _plan(text, args, "on"), _plan(text, args, "off")) for text, args in statements]


@transaction.atomic
def _plan(statement, params, sequential_scans):
    sql(f"SET LOCAL enable_seqscan = {sequential_scans}")
    sql("SET LOCAL jit = off")  # The cost put on a barred scan would set it going.
    [[[plan]]] = sql(f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {statement}", params)
    transaction.set_rollback(True)
    return plan
