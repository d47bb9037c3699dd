"""Every socket, as every visitor. Sockets read on threads, so this world is committed."""

import inspect
import re

import pytest
from asgiref.sync import async_to_sync
from django.test import override_settings

from games.live import routing
from tests.security.cases import callers, each
from tests.security.conftest import WALK_SETTINGS
from tests.security.walker import FROM_OUR_PAGE, Walker
from tests.security.world import VISITORS, World
from tests.support.sockets import OPENS, knock

REFUSED = 403
# A suspended player's pages poll instead.
WATCHERS = each(OPENS, suspended=REFUSED)
BY_COOKIE = {
    "/ws/home": WATCHERS,
    "/ws/lobby": WATCHERS,
    "/ws/t/$running": WATCHERS,
    "/ws/t/nowhere": each(REFUSED),
    "/ws/m/$public_playing": WATCHERS,
    "/ws/m/$private_playing": each(REFUSED, owner=OPENS, opponent=OPENS),
    "/ws/m/$private_playing?key=$watch_key": WATCHERS,
    "/ws/m/$room_match": each(REFUSED, owner=OPENS, opponent=OPENS),
    "/ws/party/$party": each(REFUSED, owner=OPENS, opponent=OPENS),
    "/ws/nowhere": each(REFUSED),
}
BY_TOKEN = {"/ws/turns": callers(OPENS, suspended=403)}


def test_the_tables_know_every_socket():
    def route_of(path):
        path = re.sub(r"\$\w+", "12345678", path.partition("?")[0].removeprefix("/"))
        return next(route for route in routing._routes if route.resolve(path))

    assert set(map(route_of, BY_COOKIE)) == set(routing._routes)
    assert [path for path in BY_COOKIE if not str(route_of(path).pattern)] == ["/ws/nowhere"]
    # These are picked out before the router, and so before the check of the origin.
    assert set(re.findall(r'"(/[^"]*)"', inspect.getsource(routing))) == set(BY_TOKEN)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@override_settings(**WALK_SETTINGS)
def test_each_visitor_gets_what_the_table_says():
    walker = Walker(World())
    ours = {"Host": "testserver", "Origin": FROM_OUR_PAGE["Origin"]}
    foreign = ours | {"Origin": "http://testserver:8001"}

    def token(visitor):
        secret = walker.world.tokens.get(visitor)
        return {"Authorization": f"Bearer {secret}"} if secret else {}

    async def walk():
        async def answers(path, proof):
            return {name: await knock(walker.fill(path), ours | proof(name)) for name in VISITORS}

        for path, wanted in BY_COOKIE.items():
            assert await answers(path, walker.cookies) == wanted, path
            assert await knock(walker.fill(path), foreign | walker.cookies("owner")) == REFUSED
            assert await knock(walker.fill(path), ours | token("owner")) == wanted["stranger"]
        for path, wanted in BY_TOKEN.items():
            assert await answers(path, token) == wanted, path
            assert await answers(path, walker.cookies) == each(401), path

    async_to_sync(walk)()
