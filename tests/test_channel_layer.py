import asyncio
from datetime import timedelta

import time_machine
from django.utils import timezone

from liars.channel_layer import ThreadSafeChannelLayer


def test_a_socket_that_has_been_open_for_weeks_hears_from_another_thread():
    async def listen():
        layer = ThreadSafeChannelLayer()
        await layer.group_add("lobby", "socket")
        with time_machine.travel(timezone.now() + timedelta(weeks=3)):
            await asyncio.to_thread(layer.send_to_groups, {"lobby": {"type": "hint"}})
            return await asyncio.wait_for(layer.receive("socket"), 5)

    assert asyncio.run(listen()) == {"type": "hint"}
