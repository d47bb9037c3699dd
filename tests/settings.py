"""The real settings, on a throwaway data folder. DATABASE_URL and REDIS_URL still apply."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="liars-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith(("LIARS_", "EMAIL_URL"))]:
    del os.environ[_name]
os.environ["LIARS_DATA_DIR"] = _folder

from liars.settings import *  # noqa: E402, F403
from liars.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads must contend for it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
