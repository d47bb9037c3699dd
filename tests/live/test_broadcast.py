import asyncio
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from liars.lib import broadcast

pytestmark = pytest.mark.both_databases


def test_a_socket_that_has_been_open_for_weeks_hears_its_own_groups_once_from_another_thread():
    async def send(groups, kind):
        await asyncio.to_thread(broadcast.send, groups, {"kind": kind})

    async def listen():
        heard = asyncio.Queue()
        async with broadcast.listening(["one", "two"], heard.put_nowait), asyncio.timeout(60):
            while heard.empty():
                await send(["one"], "subscribed")
                await asyncio.sleep(0.05)
            with time_machine.travel(timezone.now() + timedelta(weeks=3)):
                for groups, kind in [(["one", "two"], "both"), (["x"], "other"), (["two"], "last")]:
                    await send(groups, kind)
                kinds = []
                while "last" not in kinds:
                    kinds.append((await heard.get())["kind"])
        return [kind for kind in kinds if kind != "subscribed"]

    assert asyncio.run(listen()) == ["both", "last"]
