"""Settings. None needs changing on one computer; docs/deployment.md lists the environment variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from .home_folder import home_folder, secret_key

env = environ.Env()
PARCHA_HOME = home_folder()
PARCHA_PREPARE = "config.installation.prepare"
PARCHA_URL = env.str("PARCHA_URL", default="").rstrip("/")

_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent  # a wheel, else the checkout

SECRET_KEY = env.str("PARCHA_SECRET_KEY", default="") or secret_key(PARCHA_HOME)
DEBUG = env.bool("PARCHA_DEBUG", default=False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("PARCHA_HOSTS", default=[])]
if PARCHA_URL:
    ALLOWED_HOSTS.append(urlsplit(PARCHA_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PARCHA_URL]
if PARCHA_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "config",
    "questionbank",
    "papers",
    "review",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.forms",
    "django_htmx",
    "django_q",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.middleware.protective_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.refusals.Refusals",
    "config.middleware.LoginRequired",
    "review.middleware.keep_solvers_blind",
    "config.middleware.school_time_zone",
    "config.once.FormsTakeEffectOnce",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "config.form_renderer.FormRenderer"

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", default=""):
    DATABASES = {"default": env.db_url("DATABASE_URL") | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": PARCHA_HOME / "parcha.sqlite3"}}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"] |= {"ENGINE": "config.sqlite3", "CONN_MAX_AGE": None}
    # Without all three, concurrent writers fail at once with "database is locked".
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-32000; PRAGMA mmap_size=1000000000",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
elif DATABASES["default"]["ENGINE"] == "django.db.backends.postgresql":
    # On a large bank, compiling a query takes as long as running it. The URL's own options come later, and win.
    _options = DATABASES["default"].setdefault("OPTIONS", {})
    _options["options"] = f"-c jit=off {_options.get('options', '')}"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "config.storage.WholeFileStorage", "OPTIONS": {"location": PARCHA_HOME / "files"}},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if env.str("PARCHA_S3_BUCKET", default=""):
    # Several S3-compatible stores refuse the checksums that boto3 adds unasked. Every file is checked by its own hash.
    os.environ.setdefault("AWS_REQUEST_CHECKSUM_CALCULATION", "when_required")
    os.environ.setdefault("AWS_RESPONSE_CHECKSUM_VALIDATION", "when_required")
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": env.str("PARCHA_S3_BUCKET"),
            "endpoint_url": env.str("PARCHA_S3_ENDPOINT", default=None),
            "access_key": env.str("PARCHA_S3_ACCESS_KEY", default=None),
            "secret_key": env.str("PARCHA_S3_SECRET_KEY", default=None),
            "region_name": env.str("PARCHA_S3_REGION", default=None),
        },
    }
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so that no collectstatic step is needed

AUTH_USER_MODEL = "questionbank.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "parcha_session", "parcha_csrf"

LANGUAGE_CODE = "en-gb"
USE_I18N = False  # the site is in English, and looking up the language for each number and link is slow
TIME_ZONE = "UTC"
USE_TZ = True
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 500
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# A job is stored with its kind, so a kind is never renamed. The function that does it is free to move.
PARCHA_JOB_KINDS = {
    "import": "questionbank.api.imports.batches.read_batch",
    "read_again": "questionbank.api.imports.rereading.read_again",
    "compare_shared": "questionbank.api.imports.sharing.compare_shared",
    "export": "questionbank.api.browsing.export_jobs.export_job",
    "bulk_decision": "questionbank.api.questions.bulk.decide_many_job",
    "retag": "questionbank.api.syllabi.editing.retag_questions",
    "build_paper": "papers.api.building.build_job",
    "quick_paper": "papers.api.quick.quick_job",
    "approve_paper": "papers.api.approval.approve_job",
    "draft_questions": "papers.api.drafting.draft_job",
    "read_textbook": "papers.api.textbooks.textbook_job",
    "translate_paper": "papers.api.translating.translate_job",
    "suggest_answers": "papers.api.proofreading.suggest_job",
    "read_answers": "papers.api.results.intake.read_job",
    "model_round": "review.api.rounds.solve_by_model",
    "release": "review.api.releases.build_release",
    "backup": "config.backup.schedule.make_backup",
    "download_model": "config.views.administration.model_job",
}
Q_CLUSTER = {
    "name": "parcha",
    "orm": "default",
    "workers": env.int("PARCHA_SHORT_WORKERS", default=2),
    "timeout": 30 * 60,
    "retry": 60 * 60,
    "queue_limit": 1,
    "ack_failures": True,
    "daemonize_workers": False,  # the PDF reader starts processes of its own
    "save_limit": -1,  # results are kept in our own Job rows
    "scheduler": False,
    "log_level": "WARNING",
    "ALT_CLUSTERS": {
        "short": {},
        "long": {"workers": env.int("PARCHA_LONG_WORKERS", default=2), "timeout": 6 * 3600, "retry": 12 * 3600},
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "file": {
            "class": "logging.FileHandler",
            "filename": PARCHA_HOME / "parcha.log",
            "encoding": "utf-8",
            "delay": True,
            "formatter": "plain",
        }
    },
    "root": {"handlers": ["file"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
