import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.browser import chromium_path
from tools.benchmarks.site_speed.page_weight import MOST_BYTES, MOST_REQUESTS, first_visit

_LAY = "from tools.benchmarks.site_speed.inside.heavy_table import lay; print(*lay())"


def test_a_first_visit_to_a_heavy_table_is_light(site):
    if chromium_path() is None:
        pytest.skip("Chromium is not on the PATH")
    path, session = site.shell(_LAY).split()
    # This thread may already be running Playwright's event loop.
    with ThreadPoolExecutor() as other:
        meter = other.submit(asyncio.run, first_visit(site.port, path, session)).result()
    assert {path, f"/ws{path}", "/service-worker.js", "/manifest.webmanifest"} <= {*meter.paths}
    assert meter.received <= MOST_BYTES, meter.paths
    # A page polls if a busy machine takes seconds to open its socket.
    asked = [each for each in meter.paths if each != f"{path}/mark"]
    assert len(asked) <= MOST_REQUESTS, "\n".join(asked)
