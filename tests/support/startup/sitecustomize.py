"""Python runs this first in each process that a test starts. See tests/settings.py."""

import atexit
import gc

# Django's imports make many objects and little garbage. Looking for it took a third of a command.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
