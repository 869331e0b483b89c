import atexit
import os
import shutil
import tempfile

os.environ["PARCHA_HOME"] = tempfile.mkdtemp(prefix="parcha-tests-")
os.environ["PARCHA_MODEL_DIR"] = f"{os.environ['PARCHA_HOME']}/no model"  # the same results on every machine
os.environ["PARCHA_OCR_DIR"] = f"{os.environ['PARCHA_HOME']}/no OCR data"
atexit.register(shutil.rmtree, os.environ["PARCHA_HOME"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, PARCHA_HOME  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": PARCHA_HOME / "test.sqlite3"}  # a file, as in real use
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
PARCHA_PREPARE = "tests.support.already_prepared"
WHITENOISE_AUTOREFRESH = True  # spares each test client a scan of the static files
