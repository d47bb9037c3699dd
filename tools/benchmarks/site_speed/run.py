"""What the parts of one run share. Each thing is started when it is first needed."""

import os
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

from tests.support.site import new_site
from tools.benchmarks.site_speed.floor import running_floor
from tools.benchmarks.site_speed.services import own_postgres, own_redis
from tools.benchmarks.site_speed.shell import Shell
from tools.benchmarks.site_speed.stage import check_log, staged

RUNNING_MATCHES = 100_000


class Run(ExitStack):
    rounds, clients = 5, 8

    def __init__(self, scale, migrated=None):
        super().__init__()
        self.scale, self.migrated = scale, migrated

    def __enter__(self):
        self.enter_context(patch.dict(os.environ))
        # A real site's mail server or address must not reach these.
        for name in [name for name in os.environ if name.startswith(("LIARS_", "EMAIL_URL"))]:
            del os.environ[name]
        return self

    def scaled(self, full, least=1):
        return max(least, round(full * self.scale))

    def _new_site(self, stack, like, limits="off", **env):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="liars-bench-")))
        return stack.enter_context(new_site(folder, like=like, LIARS_RATE_LIMITS=limits, **env))

    @contextmanager
    def default_site(self):
        """On SQLite, with its limits on, and not started yet."""
        with patch.dict(os.environ), ExitStack() as stack:
            for name in ("DATABASE_URL", "REDIS_URL"):
                os.environ.pop(name, None)
            site = self._new_site(stack, None, limits="on")
            yield site
            check_log(site)

    @cached_property
    def cast(self):
        """Who plays, and the matches that both sites' others are copies of."""
        for name, start in {"DATABASE_URL": own_postgres, "REDIS_URL": own_redis}.items():
            if not os.environ.get(name):
                os.environ[name] = self.enter_context(start())
        self._seed = self._new_site(self, self.migrated)
        self._shell = self.enter_context(Shell(self._seed))
        players, lengths = self.scaled(200, least=8), self.scaled(5)
        return self._shell.call(self._seed, "originals.play", players, lengths)

    def filled(self, stack, running, **env):
        """A stage with this many matches running, which is not started yet."""
        originals = self.cast.originals
        site = self._new_site(stack, self._seed, **env)
        stage = stack.enter_context(staged(site, self._shell))
        stage.inside("copies.fill", originals, running)
        return stage

    @cached_property
    def small(self):
        return self.filled(self, self.scaled(RUNNING_MATCHES // 10, least=20)).start()

    @cached_property
    def large(self):
        assert self.cast  # The servers must outlast it.
        self._large = stack = self.enter_context(ExitStack())
        # Two sites on one Redis would take each other's tasks.
        redis_url = stack.enter_context(own_redis())
        running = self.scaled(RUNNING_MATCHES, least=200)
        return self.filled(stack, running, REDIS_URL=redis_url).start()

    def end_large(self):
        """So that its worker takes no time from later parts."""
        if vars(self).pop("large", None):
            self._large.close()

    @cached_property
    def floor(self):
        return self.enter_context(running_floor(self.small.site))
