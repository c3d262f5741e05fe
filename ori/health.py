"""/healthz, which is 200 only while a call can be taken."""

import logging
from collections.abc import Callable

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

logger = logging.getLogger(__name__)

Check = Callable[[], bool]


def _database_answers() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return True


def _redis_answers() -> bool:
    cache.set("healthz", True, timeout=60)
    return True


_checks: dict[str, Check] = {"database": _database_answers, "redis": _redis_answers}


def register(name: str, check: Check) -> None:
    """Add a quick check, from an app's `ready()`. It fails by returning False or by raising."""
    _checks[name] = check


def run_checks() -> dict[str, bool]:
    return {name: _passes(name, check) for name, check in _checks.items()}


def _passes(name: str, check: Check) -> bool:
    try:
        return bool(check())
    except Exception as error:
        logger.warning("The %s health check failed: %s", name, error)
        return False


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    checks = run_checks()
    healthy = all(checks.values())
    response = JsonResponse({"ok": healthy, "checks": checks}, status=200 if healthy else 503)
    # Otherwise Django logs an error for every poll while the speech models load.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
