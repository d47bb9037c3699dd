"""Open sockets close as soon as their viewer may no longer watch."""

from contextlib import AsyncExitStack

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.test import Client
from django.utils import timezone

from accounts import site
from accounts.models import Player
from games.clubs import departures, founding
from games.matches.announce import hint, hint_tournament
from tests.support import clubs, tournaments
from tests.support.sockets import OPENS, connected, headers_of, knock, next_of

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_a_club_turns_private_loses_members_and_then_the_site_asks_for_sign_in(
    boss, ada, bo, cy, dee, pages
):
    club = clubs.create(boss, ada, bo, cy)
    event = tournaments.start(boss, [ada, bo], "knockout", club=club)
    match = tournaments.match_of(event, ada)
    paths = (f"/ws/m/{match.pk}", f"/ws/t/{event.slug}")
    headers = {each: headers_of(pages(each) if each else Client()) for each in (None, ada, cy, dee)}

    def turn_private():
        founding.change(club.pk, {"members_only": True}, boss, timezone.now())

    def lose_two():
        departures.remove(club.pk, ada, boss, "Rude", timezone.now())
        departures.leave(club.pk, cy, timezone.now())

    def require_sign_in():
        site.change({"requires_sign_in": True}, Player.objects.create_superuser("root"), "Ours")

    def send_news():
        hint(match.pk, "chat")
        hint_tournament(event.slug)

    async def watch():
        async with AsyncExitStack() as stack:
            sockets = {
                (who, path): await stack.enter_async_context(connected(path, headers[who]))
                for who in headers
                for path in paths
            }
            lobby = await stack.enter_async_context(connected("/ws/lobby", headers[None]))
            assert {each.answer for each in (*sockets.values(), lobby)} == {OPENS}

            for change, outsiders in ((turn_private, (None, dee)), (lose_two, (cy,))):
                await sync_to_async(change)()
                for who, path in ((who, path) for who in outsiders for path in paths):
                    assert (await next_of(sockets[who, path], "close"))["code"] == 4403
                    assert await knock(path, headers[who]) == 403

            await sync_to_async(require_sign_in)()
            assert (await next_of(lobby, "close"))["code"] == 4401
            assert await knock("/ws/lobby", headers[None]) == 401

            # She still has a match to play.
            await sync_to_async(send_news)()
            for path, kind in zip(paths, ("chat", "tournament"), strict=True):
                while kind not in (await next_of(sockets[ada, path], "send"))["text"]:
                    pass

    async_to_sync(watch)()
