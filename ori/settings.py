"""Settings. Everything an operator may change comes from the environment."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext

from ori.config import environment, home
from ori.config.environment import dollars, flag, json_value, one_of, text, web_address

django_stubs_ext.monkeypatch()
# ONNX Runtime and the model hub's client would each report to their makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

BASE_DIR = Path(__file__).resolve().parent.parent

ORI_PRODUCTION = flag("ORI_PRODUCTION")
if ORI_PRODUCTION:
    environment.require_complete(os.environ)

ORI_HOME = home.state_dir()
ORI_HOST = text("ORI_HOST", "127.0.0.1")
ORI_PORT = home.whole_number("ORI_PORT", 8000)
# The address that Twilio signs and that links carry.
ORI_PUBLIC_URL = web_address("ORI_PUBLIC_URL", f"http://localhost:{ORI_PORT}")
# The addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed.
ORI_PROXIES = os.environ.get("ORI_PROXIES", "127.0.0.1,::1")
ORI_METRICS_TOKEN = os.environ.get("ORI_METRICS_TOKEN", "")

ORI_WHISPER_MODEL = text("ORI_WHISPER_MODEL", "base.en")
ORI_HINDI_WHISPER_MODEL = text("ORI_HINDI_WHISPER_MODEL", "small")
ORI_HINDI_VOICE = text("ORI_HINDI_VOICE", "hi_IN-rohan-medium")
# Unless it is set, each voice worker measures its own machine.
ORI_VOICE_CAPACITY = home.whole_number("ORI_VOICE_CAPACITY", 0)
# How long a voice worker that is told to stop lets its calls run on.
ORI_DRAIN_SECONDS = home.whole_number("ORI_DRAIN_SECONDS", 600)
# The address at which web servers reach this machine's voice worker.
ORI_VOICE_HOST = text("ORI_VOICE_HOST", "127.0.0.1")
ORI_ICE_SERVERS = json_value("ORI_ICE_SERVERS", "[]")
ORI_TURN_URLS = os.environ.get("ORI_TURN_URLS", "").split()
ORI_TURN_SECRET = os.environ.get("ORI_TURN_SECRET", "")
# The addresses offered for a browser's audio. Empty means every interface.
ORI_WEBRTC_ADDRESSES = os.environ.get("ORI_WEBRTC_ADDRESSES", "").split()
ORI_CALL_PRICE_PER_MINUTE = dollars("ORI_CALL_PRICE_PER_MINUTE", "0.013")
# Regional or self-hosted addresses for hosted speech providers.
ORI_SPEECH_URLS: dict[str, str] = json_value("ORI_SPEECH_URLS", "{}")
# Whether addresses that tenants type in may point inside the operator's network.
ORI_ALLOW_PRIVATE_URLS = flag("ORI_ALLOW_PRIVATE_URLS")

# The deployment's chat model, for tenants that have none of their own.
ORI_CHAT_URL = os.environ.get("ORI_CHAT_URL", "")
ORI_CHAT_MODEL = os.environ.get("ORI_CHAT_MODEL", "")
ORI_CHAT_KEY = os.environ.get("ORI_CHAT_KEY", "")
ORI_CHAT_REASONING_EFFORT = os.environ.get("ORI_CHAT_REASONING_EFFORT", "")
# Dollars for a million tokens.
ORI_CHAT_INPUT_PRICE = dollars("ORI_CHAT_INPUT_PRICE", "1")
ORI_CHAT_OUTPUT_PRICE = dollars("ORI_CHAT_OUTPUT_PRICE", "5")

# The deployment's Twilio account, for tenants that have none of their own.
TWILIO_ACCOUNT_SID = os.environ.get("TWILIO_ACCOUNT_SID", "")
TWILIO_AUTH_TOKEN = os.environ.get("TWILIO_AUTH_TOKEN", "")
TWILIO_API_URL = text("TWILIO_API_URL", "https://api.twilio.com")
TWILIO_LOOKUP_URL = text("TWILIO_LOOKUP_URL", "https://lookups.twilio.com")
# Replaces the regional address of every Exotel account.
EXOTEL_API_URL = os.environ.get("EXOTEL_API_URL", "")

GOOGLE_CALENDAR_URL = text("GOOGLE_CALENDAR_URL", "https://www.googleapis.com/calendar/v3")
GOOGLE_TOKEN_URL = text("GOOGLE_TOKEN_URL", "https://oauth2.googleapis.com/token")
GOOGLE_SHEETS_URL = text("GOOGLE_SHEETS_URL", "https://sheets.googleapis.com/v4")
GOOGLE_PLACES_URL = text("GOOGLE_PLACES_URL", "https://places.googleapis.com/v1")
GOOGLE_PLACES_KEY = os.environ.get("GOOGLE_PLACES_KEY", "")

# With no host, email stays in the outbox.
EMAIL_HOST = os.environ.get("EMAIL_HOST", "")
EMAIL_PORT = home.whole_number("EMAIL_PORT", 587)
EMAIL_HOST_USER = os.environ.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("EMAIL_HOST_PASSWORD", "")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and flag("EMAIL_USE_TLS", default=True)
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = text("DEFAULT_FROM_EMAIL", "ori@localhost")

SECRET_KEY = home.secret_key()
SECRET_KEY_FALLBACKS = os.environ.get("ORI_OLD_SECRET_KEYS", "").split()
DEBUG = flag("ORI_DEBUG")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", urlsplit(ORI_PUBLIC_URL).hostname or ""]
CSRF_TRUSTED_ORIGINS = [ORI_PUBLIC_URL]
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = ORI_PRODUCTION
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = ORI_PRODUCTION
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if ORI_PRODUCTION else 0

ORI_APPS = ["ori", "tenants", "knowledge", "outreach", "calls", "referee"]
INSTALLED_APPS = [
    "unfold.apps.BasicAppConfig",
    "unfold.contrib.filters",
    "unfold.contrib.forms",
    "tenants.apps.ConsoleConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
    "channels",
    "django_q",
    "ninja",
    *ORI_APPS,
]

MIDDLEWARE = [
    "ori.ops.metrics.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tenants.accounts.access.scope_to_user",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "ori.urls"
ASGI_APPLICATION = "ori.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DATABASES = {"default": dj_database_url.parse(home.database_url(), conn_health_checks=True)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = home.redis_url()
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"serializer": "ori.config.caching.Serializer"},
    }
}
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
}

CELERY_BROKER_URL = REDIS_URL.replace("unix://", "redis+socket://", 1)
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "text"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# Twilio waits 15 s for a webhook, so queueing gives up soon on a silent Redis. A sweep follows.
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 2}
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}

Q_CLUSTER = {
    "name": "ori",
    "orm": "default",
    "workers": 2,
    "poll": 1,
    "timeout": 3600,
    "retry": 3660,
    "catch_up": False,
    "save_limit": 100,
}

AUTH_USER_MODEL = "tenants.User"
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:welcome"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
# Assets are served straight from the installed packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
# The business page posts nine fields for each service.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
MEDIA_ROOT = ORI_HOME / "media"
STORAGES: dict[str, dict[str, object]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
# boto3 reads the keys, the region and any other endpoint from its own AWS_ variables.
if bucket := os.environ.get("ORI_S3_BUCKET"):
    _is_amazons = not (text("AWS_ENDPOINT_URL", "") or text("AWS_ENDPOINT_URL_S3", ""))
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            # By itself, boto3 reads only AWS_DEFAULT_REGION.
            "region_name": text("AWS_REGION", "") or None,
            # Otherwise links name Amazon's global host, which does not serve newer regions.
            "addressing_style": "virtual" if _is_amazons else None,
            "file_overwrite": False,
            "signature_version": "s3v4",
            "querystring_expire": 900,
        },
    }

UNFOLD = {
    "SITE_TITLE": "Ori",
    "SITE_HEADER": "Ori",
    "SITE_SYMBOL": "call",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/static/calls/icon.svg"}],
}

_log_format = one_of("ORI_LOG_FORMAT", "json" if ORI_PRODUCTION else "plain", ["json", "plain"])
_log_level = one_of("ORI_LOG_LEVEL", "WARNING", ["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"])
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
        "json": {"()": "ori.ops.logs.JsonFormatter", "role": text("ORI_PROCESS", "command")},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _log_format}},
    # Each of these would otherwise write to a handler of its own.
    "loggers": {
        name: {"handlers": [], "propagate": True, "level": "NOTSET"}
        for name in ("django", "uvicorn", "uvicorn.access")
    },
    "root": {"handlers": ["stderr"], "level": _log_level},
}
