"""The four processes that make up Ori, which `ori up` runs together and `ori run` one at a time."""

import os
import sys

from django.conf import settings

# One event loop carries every call of a voice worker, so more cores do not raise this.
MOST_CALLS = 24
TEXT_THREADS = 4
LARGEST_WEBSOCKET_MESSAGE = 256 * 1024
# It advises an option that Ori does not have, and running as root is supported.
CELERY_ROOT_WARNING = "You're running the worker with superuser privileges"


def commands() -> dict[str, list[str]]:
    return {
        "web": _python(
            "uvicorn",
            "ori.asgi:application",
            f"--host={settings.ORI_HOST}",
            f"--port={settings.ORI_PORT}",
            f"--forwarded-allow-ips={settings.ORI_PROXIES}",
            f"--ws-max-size={LARGEST_WEBSOCKET_MESSAGE}",
            "--http=h11",  # httptools would buffer headers of any size.
            "--ws-per-message-deflate=false",
            "--lifespan=off",
            "--log-level=warning",
            "--no-server-header",
            "--timeout-graceful-shutdown=3",
        ),
        "voice": _celery_worker("voice", threads=settings.ORI_VOICE_CAPACITY or MOST_CALLS),
        "text": _celery_worker("text", threads=TEXT_THREADS),
        # Ingestion and papers yield to live calls.
        "schedule": ["nice", "-n", "10", *_python("django", "clusters")],
    }


def environment(role: str) -> dict[str, str]:
    # NumPy's idle threads spin, which doubles the CPU that recognising an utterance takes.
    return {"OPENBLAS_NUM_THREADS": "1", **os.environ, "ORI_PROCESS": role}


def _celery_worker(queue: str, *, threads: int) -> list[str]:
    return _python(
        "celery",
        "--app=ori.celery",
        "--quiet",
        "worker",
        f"--queues={queue}",
        f"--hostname={queue}-{os.getpid()}@%h",
        "--pool=threads",
        f"--concurrency={threads}",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    )


def _python(module: str, *arguments: str) -> list[str]:
    # -P keeps the operator's working directory off the import path.
    return [sys.executable, "-P", "-W", f"ignore:{CELERY_ROOT_WARNING}", "-m", module, *arguments]
