from contextlib import ExitStack

import psycopg
import pytest

from tests.server.commands import with_quick_commands
from tests.support import api_play
from tests.support.migrations import undo_a_migration
from tests.support.servers import PgBouncer, pgbouncer_program
from tests.support.site import new_site

pytestmark = pytest.mark.postgres

READ_ONE_BY_ONE = """
from django.db import connection, transaction
from games.matches.models import Bid
def read():
    return len(list(Bid.objects.iterator(chunk_size=1))) == Bid.objects.count() > 1
with connection.cursor() as cursor:
    zones = {cursor.execute("SHOW TimeZone").fetchone()[0] for _ in range(5)}
print(read(), transaction.atomic(read)(), *zones)
"""


@pytest.fixture
def site_to_upgrade(tmp_path, migrated_site):
    with new_site(tmp_path, like=migrated_site) as site:
        undo_a_migration(site.env["DATABASE_URL"])
        yield site


@pytest.fixture
def pooled_site(site_to_upgrade):
    if not pgbouncer_program():
        pytest.skip("pgbouncer is not installed")
    site, url = site_to_upgrade, site_to_upgrade.env["DATABASE_URL"]
    with psycopg.connect(url) as direct:
        direct.execute(f"ALTER DATABASE {direct.info.dbname} SET TimeZone = 'Asia/Tokyo'")
    pooler = PgBouncer(site.folder, url)
    try:
        pooler.start()
        # Makes it open several connections, so that each transaction gets another.
        with ExitStack() as together:
            for _ in range(3):
                together.enter_context(psycopg.connect(pooler.url)).execute("SELECT 1")
        site.env["DATABASE_URL"] = pooler.url
        yield with_quick_commands(site)
    finally:
        pooler.stop()


def test_the_site_works_behind_pgbouncer_in_transaction_mode(pooled_site):
    site = pooled_site
    migrating = site.spawn("migrate")
    site.start()
    assert migrating.wait(60) == 0, site.log
    (ada,) = site.players("ada")
    match = api_play.create(ada, bots=["easy"], rules={"start_cards": 1, "out_at": 3})
    assert api_play.play_out(match, ada)["status"] == "finished"
    site.kill()
    assert "Traceback" not in site.log, site.log
    site.run("backup", "saved")
    site.run("restore", "saved", "--replace")
    assert site.shell(READ_ONE_BY_ONE) == "True True UTC\n"
