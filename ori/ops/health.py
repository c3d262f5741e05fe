"""Whether this server is up (/livez), can serve (/readyz), and can take a call (/healthz)."""

import logging
from collections.abc import Callable

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.utils.cache import add_never_cache_headers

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


def livez(request: HttpRequest) -> JsonResponse:
    return _report({})


def readyz(request: HttpRequest) -> JsonResponse:
    """With only PostgreSQL, a web server still takes texts and puts callers through to a person."""
    return _report({"database": _passes("database", _database_answers)})


def healthz(request: HttpRequest) -> JsonResponse:
    return _report(run_checks())


def _report(checks: dict[str, bool]) -> JsonResponse:
    healthy = all(checks.values())
    response = JsonResponse({"ok": healthy, "checks": checks}, status=200 if healthy else 503)
    add_never_cache_headers(response)
    # Otherwise Django logs an error for every poll while the speech models load.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
