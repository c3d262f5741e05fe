"""What `ori doctor` is made of.

An app joins in with a `hooks/doctor.py` that has `examine(slug) -> Iterable[Finding]`.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from ori.config.hooks import hook_modules

logger = logging.getLogger(__name__)

PATIENCE_S = 10


class Status(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "fail"


@dataclass(frozen=True)
class Finding:
    status: Status
    detail: str
    fix: str = ""
    check: str = ""
    tenant: str | None = None


def ok(detail: str) -> Finding:
    return Finding(Status.OK, detail)


def warn(detail: str, fix: str) -> Finding:
    return Finding(Status.WARN, detail, fix)


def fail(detail: str, fix: str) -> Finding:
    return Finding(Status.FAIL, detail, fix)


def run(name: str, findings: Iterator[Finding]) -> Iterator[Finding]:
    """Label one check's findings. A check that breaks fails, and the others still run."""
    try:
        for finding in findings:
            yield replace(finding, check=name)
    except Exception as error:
        logger.debug("The %s check broke", name, exc_info=True)
        # Only its kind: the message may quote a credential.
        broken = fail(
            f"The {name} check stopped with {type(error).__name__}.",
            "Run it again with ORI_LOG_LEVEL=DEBUG to see where.",
        )
        yield replace(broken, check=name)


def examiners() -> Iterator[Callable[[str | None], Iterable[Finding]]]:
    return (module.examine for module in hook_modules("doctor"))


def whoami(request: HttpRequest) -> HttpResponse:
    """The same from every process that shares this deployment's secret key and public URL."""
    return HttpResponse(fingerprint(), content_type="text/plain")


def fingerprint() -> str:
    return salted_hmac("ori.doctor", settings.ORI_PUBLIC_URL, algorithm="sha256").hexdigest()
