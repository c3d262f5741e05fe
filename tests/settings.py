"""Ori's settings, cut off from the state, services and accounts of whoever runs the tests."""

import atexit
import os
import shutil
import socket
import tempfile
from pathlib import Path

KEPT = {"ORI_CACHE", "ORI_CONDA_CHANNEL", "ORI_LOG_LEVEL"}

for name in list(os.environ):
    ours = name.startswith(("ORI_", "TWILIO_", "OPENAI_")) or name in {"DATABASE_URL", "REDIS_URL"}
    if ours and name not in KEPT and not name.startswith("ORI_TEST_"):
        del os.environ[name]

# A service with no stand-in gets a port of ours on which nothing listens, never its real address.
_closed = socket.socket()
_closed.bind(("127.0.0.1", 0))
for service in (
    *("TWILIO_API", "TWILIO_LOOKUP", "EXOTEL_API"),
    *("GOOGLE_CALENDAR", "GOOGLE_TOKEN", "GOOGLE_SHEETS", "GOOGLE_PLACES"),
):
    os.environ[f"{service}_URL"] = f"http://127.0.0.1:{_closed.getsockname()[1]}"

if not os.environ.get("ORI_TEST_HOME"):
    os.environ["ORI_TEST_HOME"] = tempfile.mkdtemp(prefix="ori-test-")
    atexit.register(shutil.rmtree, os.environ["ORI_TEST_HOME"], ignore_errors=True)
_worker = os.environ.get("PYTEST_XDIST_WORKER", "")
os.environ["ORI_HOME"] = str(Path(os.environ["ORI_TEST_HOME"], _worker))

from ori.settings import *  # noqa: E402, F403
from ori.settings import DATABASES  # noqa: E402

DATABASES["default"].setdefault("OPTIONS", {})["options"] = "-c synchronous_commit=off"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
