"""One settings file, driven by the environment. docs/administrator/settings.md lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ

from federation.config import environment, storage
from federation.config.home import office_home, secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

HOME = office_home()
SECRET_KEY = env.str("RATING_OFFICE_SECRET_KEY", "") or secret_key(HOME)
DEBUG = env.bool("RATING_OFFICE_DEBUG", False)
DEMO = env.bool("RATING_OFFICE_DEMO", False)

SITE_URL_IS_SET = bool(environment.site_url())
SITE_URL = environment.site_url() or "http://127.0.0.1:8000"
HTTPS = SITE_URL.startswith("https://")
# The number of our own proxies that append to X-Forwarded-For. https needs at least one.
PROXY_COUNT = environment.proxy_count(default=1 if HTTPS else 0)
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0

INSTALLED_APPS = [
    "django.contrib.auth",
    "federation",
    "players",
    "tournaments",
    "ratings",
    "ratings.apps.DeskConfig",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_otp.plugins.otp_totp",
    "django_otp.plugins.otp_static",
]

MIDDLEWARE = [
    "federation.web.health.health_first",
    "federation.web.security.behind_tls",
    "federation.web.security.content_policy",
    "federation.web.security.no_cookies_for_programs",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "federation.web.typesetting.typeset_pages",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "federation.accounts.views.sign_in.require_code",
    "federation.web.security.limit_body",
    "federation.web.languages.latin_digits",
    "federation.web.busy.BusyMiddleware",
    "federation.web.sent_once.sent_once",
    "federation.background.pages.JobMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "federation.web.middleware.office_time_zone",
]

ROOT_URLCONF = "federation.urls"
WSGI_APPLICATION = "federation.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "federation.templatetags.office"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "federation.web.middleware.office_context",
            ],
        },
    },
]
# Twice the largest paste, so that a form with one that is too large can be shown again. Files do not count.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 600  # a folder of past lists. Each may hold one of a process's open files.
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

_ENGINES = ("postgres", "postgresql", "psql", "pgsql", "sqlite")
if database_url := environment.service_url("DATABASE_URL", _ENGINES, "postgres://user:password@host/name"):
    DATABASES = {"default": env.db_url_config(database_url)}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "office.sqlite3"}}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["ENGINE"] = "federation.database.sqlite"  # Django's, with safe checkpoints.
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
else:
    # JIT compilation costs more than it saves here, and with the default 4 MB a large release sorts on disk.
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("options", "-c jit=off -c work_mem=64MB")
    # Connecting takes longer than serving a page, so connections are kept. A broken one is replaced silently.
    DATABASES["default"] = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True} | DATABASES["default"]
# Four-byte ids are enough for a world federation for a century, and make smaller indexes.
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

AUTH_USER_MODEL = "federation.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "signed_in"
LOGOUT_REDIRECT_URL = "home"
# Off, because federation.accounts.throttle counts the tries and says how long to wait.
OTP_TOTP_THROTTLE_FACTOR = OTP_STATIC_THROTTLE_FACTOR = 0
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]

LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("it", "Italiano"), ("fa", "فارسی")]
LANGUAGE_CODE = environment.language(dict(LANGUAGES))
LOCALE_PATHS = [PACKAGE / "locale", PACKAGE / "formats" / "locale"]
FORMAT_MODULE_PATH = "federation.formats"
TIME_ZONE = "UTC"  # The office's own zone is in its database row.

MEDIA_ROOT = HOME  # No address serves it.
S3_URL = storage.s3_url()
STORAGES = {
    "default": storage.default_storage(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

# With no mail server, mail waits in the outbox, where the officer can read it.
MAIL_SERVER = environment.mail_url(env.EMAIL_SCHEMES)
if MAIL_SERVER:
    vars().update(env.email_url_config(MAIL_SERVER))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("RATING_OFFICE_FROM", f"rating-office@{urlsplit(SITE_URL).hostname}")

SECONDS_IN_REQUEST = 2  # Work that takes longer becomes a job.
TICK_SECONDS = env.float("RATING_OFFICE_TICK_SECONDS", 20)
CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "")
CELERY_WORKER_HIJACK_ROOT_LOGGER = False  # Its own format would print exceptions' messages.
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A lost tick is harmless. Putting one back into a Redis that has gone away crashes the worker (kombu 5.7).
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}
CELERY_BEAT_SCHEDULE_FILENAME = str(HOME / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "tick": {
        "task": "ratings.tasks.tick",
        "schedule": TICK_SECONDS,
        "options": {"expires": 5 * TICK_SECONDS},
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "federation.config.logs.Impersonal"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "gunicorn.error": {"handlers": ["stderr"], "propagate": False},
    },
}
