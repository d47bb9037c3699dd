"""Starts the floor, and loads it with the clients that load the site."""

import asyncio
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.support.site import ROOT, free_port
from tools.benchmarks.site_speed.play import Load
from tools.benchmarks.site_speed.wire import connected


class Floor:
    def __init__(self, port, pid):
        self.port, self.pid = port, pid

    async def load(self, clients, each):
        """Every client has a row of its own, as every mover has a match."""
        load = Load()

        async def client(row):
            async with connected(self.port) as http:
                for version in range(each):
                    started = time.perf_counter()
                    body = f'{{"version": {version}, "move": "2xK"}}'
                    await http.send("POST", f"/{row}", "Content-Type: application/json\r\n", body)
                    load.count(started)

        await asyncio.gather(*map(client, range(clients)))
        return load


@contextmanager
def running_floor(site):
    port = free_port()
    command = [sys.executable, "-m", "tools.benchmarks.site_speed.floor_server", str(port)]
    with subprocess.Popen(command, env=site.env, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline(), "The floor did not start."
            yield Floor(port, server.pid)
        finally:
            server.kill()
