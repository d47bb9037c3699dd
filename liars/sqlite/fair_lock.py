import threading
from collections import deque


class FairLock:
    """First come, first served. Whoever releases a plain lock can take it straight back."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        # The first holds the lock.
        self.queue: deque[object] = deque()

    def acquire(self, seconds: float) -> bool:
        ticket = object()
        with self._changed:
            self.queue.append(ticket)
            try:
                return self._changed.wait_for(lambda: self.queue[0] is ticket, seconds)
            finally:
                if self.queue[0] is not ticket:
                    self.queue.remove(ticket)

    def release(self) -> None:
        with self._changed:
            self.queue.popleft()
            self._changed.notify_all()
