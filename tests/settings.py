"""The real settings, on a throwaway data folder. Of the site's variables, DATABASE_URL applies."""

import atexit
import os
import runpy
import shutil
import tempfile
from pathlib import Path

from tests.support.servers import Redis

_folder = tempfile.mkdtemp(prefix="liars-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in list(os.environ):
    if _name.upper().startswith(("LIARS_", "EMAIL_URL", "REDIS_URL", "FORWARDED_ALLOW_IPS")):
        del os.environ[_name]
os.environ["LIARS_DATA_DIR"] = _folder
# The tests' servers are on loopback, which a proxy could not reach.
os.environ["no_proxy"] = f"{os.getenv('no_proxy') or os.getenv('NO_PROXY', '')},127.0.0.1,localhost"

if os.environ.get("DATABASE_URL"):
    # A whole server for each worker, because Redis's numbered databases share their channels.
    _redis = Redis(Path(_folder), saves=False)
    _redis.start()
    atexit.register(_redis.stop)
    os.environ["REDIS_URL"] = _redis.url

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
