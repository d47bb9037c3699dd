"""The site's pool of connections, on a PostgreSQL that drops and refuses them."""

import pytest
from django.db.utils import ConnectionHandler

from liars import environment
from tests.support.site import wait_for

pytestmark = pytest.mark.sqlite


@pytest.fixture
def pooled(stack, django_db_blocker):
    """A connection as the site makes them, with a pool of its own."""
    database = environment.database(stack.postgres.url, stack.folder)
    connection = ConnectionHandler({"default": {}, "pooled": database})["pooled"]
    with django_db_blocker.unblock():
        yield connection
        connection.close()
        connection.close_pool()


def test_a_request_gets_past_a_pool_full_of_dead_connections(stack, pooled):
    pooled.pool.open()
    idle = [pooled.pool.getconn() for _ in range(8)]
    with stack.postgres.connect() as database:
        for each in idle:
            pooled.pool.putconn(each)
            database.execute("SELECT pg_terminate_backend(%s)", [each.info.backend_pid])
        living = "SELECT FROM pg_stat_activity WHERE pid = ANY(%s)"
        ids = [each.info.backend_pid for each in idle]
        wait_for(lambda: not database.execute(living, [ids]).rowcount, "them to die")
    assert pooled.cursor().execute("SELECT 1").fetchone() == (1,)


def test_the_pool_starts_afresh_and_does_not_wait_ever_longer(pooled):
    def failures():
        return pooled.pool.get_stats().get("connections_errors", 0)

    # With waits that double from a second, the seventh try would come after a minute.
    pooled.pool.kwargs["dbname"] = "absent"
    pooled.pool.open()
    wait_for(lambda: failures() >= 7, "a seventh try", seconds=20)
    pooled.pool.kwargs["dbname"] = "postgres"
    assert pooled.cursor().execute("SELECT 1").fetchone() == (1,)
