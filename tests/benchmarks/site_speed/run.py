"""What the parts of one run share. Each thing is started when it is first needed."""

import os
import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

from tests.benchmarks.site_speed.floor import running_floor
from tests.benchmarks.site_speed.services import own_postgres, own_redis
from tests.benchmarks.site_speed.stage import staged
from tests.support.site import new_site


class Run(ExitStack):
    def __init__(self, scale):
        super().__init__()
        self.scale = scale

    def __enter__(self):
        self.enter_context(patch.dict(os.environ))
        # A real site's mail server or address must not reach these.
        for name in [name for name in os.environ if name.startswith(("LIARS_", "EMAIL_URL"))]:
            del os.environ[name]
        return self

    def scaled(self, full, least=1):
        return max(least, round(full * self.scale))

    def _new_site(self, **options):
        for name, start in {"DATABASE_URL": own_postgres, "REDIS_URL": own_redis}.items():
            if not os.environ.get(name):
                os.environ[name] = self.enter_context(start())
        folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="liars-bench-")))
        return self.enter_context(new_site(folder, LIARS_RATE_LIMITS="off", **options))

    @cached_property
    def stage(self):
        stage = self.enter_context(staged(self._new_site()))
        stage.site.run("migrate")
        return stage.start()

    @cached_property
    def people(self):
        return self.stage.inside("people.create", "player", self.scaled(200, least=8))

    @cached_property
    def floor(self):
        return self.enter_context(running_floor(self.stage.site))
