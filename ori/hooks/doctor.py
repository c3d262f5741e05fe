"""`ori doctor`: is each process running, and does the public address reach this Ori?"""

from collections.abc import Iterator
from urllib.parse import urlsplit

import httpx2
from django.conf import settings
from django_q.status import Stat

from ori.celery import app as celery
from ori.ops import health
from ori.ops.doctor import (
    PATIENCE_S,
    Finding,
    fail,
    fingerprint,
    ok,
    run,
)
from ori.ops.embedded import port

START_ORI = "Run `ori up`, and wait until it says that Ori is ready."


def examine(slug: str | None) -> Iterator[Finding]:
    yield from run("services", services())
    yield from run("text-worker", text_worker())
    yield from run("scheduler", scheduler())
    yield from run("public-url", public_url())


def services() -> Iterator[Finding]:
    if "web server" in port.still_waiting_for(settings.ORI_HOST, settings.ORI_PORT):
        yield fail(f"No web server answers on port {settings.ORI_PORT}.", START_ORI)
    else:
        yield ok(f"The web server answers on port {settings.ORI_PORT}.")
    for name, passes in health.run_checks().items():
        yield ok(f"Ready: {name}.") if passes else fail(f"Not ready: {name}.", START_ORI)


def text_worker() -> Iterator[Finding]:
    workers = celery.control.inspect(timeout=2).active_queues() or {}
    if any(queue["name"] == "text" for queues in workers.values() for queue in queues):
        yield ok("A worker is sending texts.")
    else:
        yield fail("No worker takes the text queue, so no text is sent.", START_ORI)


def scheduler() -> Iterator[Finding]:
    if Stat.get_all():
        yield ok("The scheduler is running.")
    else:
        yield fail("The scheduler is not running, so reminders and sweeps wait.", START_ORI)


def public_url() -> Iterator[Finding]:
    url = settings.ORI_PUBLIC_URL
    if urlsplit(url).scheme != "https":
        yield fail(
            f"{url} is not https, which Twilio needs for a call's audio.",
            f"Put a TLS proxy or tunnel in front of port {settings.ORI_PORT}, and set "
            "ORI_PUBLIC_URL to its address for both `ori up` and `ori doctor`.",
        )
        return
    passing_on = f"Have the proxy or tunnel pass every path to port {settings.ORI_PORT}"
    try:
        response = httpx2.get(f"{url}/whoami", timeout=PATIENCE_S)
    except httpx2.TransportError as error:
        yield fail(
            f"{url} cannot be reached from here: {error}",
            f"Check its DNS name and certificate. {passing_on}.",
        )
        return
    if response.text == fingerprint():
        yield ok(f"{url} reaches this Ori.")
    else:
        yield fail(
            f"{url} answers (HTTP {response.status_code}), but not as this Ori.",
            f"{passing_on}, with no login or redirect, and restart `ori up` with this "
            "ORI_PUBLIC_URL.",
        )
