"""Python runs this first in each process that a test starts. See tests/settings.py."""

import atexit
import gc

# By default, looking for garbage takes a third of a command or a migration.
gc.set_threshold(1_000_000)
atexit.register(gc.freeze)
