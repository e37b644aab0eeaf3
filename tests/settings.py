"""The real settings, in a home that is thrown away. TEST_DATABASE_URL moves the suite to PostgreSQL."""

import atexit
import os
import shutil
import tempfile

from federation.cli import OFFICE_VARIABLES

# Before the settings load: tests must never learn where a real office is.
for _name in [name for name in os.environ if name.startswith(OFFICE_VARIABLES)]:
    del os.environ[_name]
os.environ["RATING_OFFICE_HOME"] = tempfile.mkdtemp(prefix="rating-office-test-")
atexit.register(shutil.rmtree, os.environ["RATING_OFFICE_HOME"], ignore_errors=True)

from federation.settings import *  # noqa: E402, F403
from federation.settings import DATABASES, HOME, env  # noqa: E402

if _url := env.str("TEST_DATABASE_URL", ""):
    # A name of its own, so that two runs can share a server.
    DATABASES["default"] = env.db_url_config(_url) | {"TEST": {"NAME": f"test_office_{os.getpid()}"}}
else:
    # A file, because threads and the live server each open their own connection.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or every test client would first index all the static files.
SECONDS_IN_REQUEST = float("inf")  # The fixture `slow` turns all long work into jobs.
