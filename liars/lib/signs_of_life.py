"""Each worker's thread notes here that it is alive, for `liars.ops.health.pulse` to store."""

import threading
import time

# By the thread's name. None until its first sign.
latest: dict[str, float | None] = {}
a_thread_has_started = threading.Event()


def show_life() -> None:
    """Does nothing on a thread that is not watched."""
    name = threading.current_thread().name
    if name in latest:
        is_first = latest[name] is None
        latest[name] = time.monotonic()
        if is_first:
            a_thread_has_started.set()
