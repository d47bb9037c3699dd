"""The real settings, on a throwaway data folder. DATABASE_URL and REDIS_URL still apply."""

import atexit
import os
import runpy
import shutil
import tempfile
from pathlib import Path

_folder = tempfile.mkdtemp(prefix="liars-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith(("LIARS_", "EMAIL_URL"))]:
    del os.environ[_name]
os.environ["LIARS_DATA_DIR"] = _folder

# For this process, and for all that it starts.
_startup = Path(__file__).parent / "support" / "startup"
runpy.run_path(str(_startup / "sitecustomize.py"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(_startup), os.getenv("PYTHONPATH")]))

from liars.settings import *  # noqa: E402, F403
from liars.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads must contend for it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
# Or each test client would list every static file as it starts.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
