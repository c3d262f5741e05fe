"""A form that is sent again, by a reload or a second press, is carried out only once.

Every page has a CSRF token of its own, so the same token with the same fields is the same press.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.crypto import salted_hmac

SESSION_KEY = "sent"
MOST_REMEMBERED = 30
WRITES = ("INSERT", "UPDATE", "DELETE")
ALREADY = "That form had already been sent, so nothing was done twice."


@contextmanager
def noticing_writes() -> Iterator[list[str]]:
    """Collects the statements that change a row."""
    writes: list[str] = []

    def notice(execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
        result = execute(sql, *rest)
        if str(sql).startswith(WRITES) and rest[-1]["cursor"].rowcount != 0:
            writes.append(str(sql))
        return result

    with connection.execute_wrapper(notice):
        yield writes


def only_once(view: Callable[..., Any]) -> Callable[..., Any]:
    """A repeat is sent on to where the first led, or to the page's `Content-Location`."""

    @wraps(view)
    def unless_repeated(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST" or "csrfmiddlewaretoken" not in request.POST:
            return view(request, *args, **kwargs)
        press = _fingerprint(request)
        with _in_turn(press):
            # Read afresh, as a twin of this request may have finished meanwhile.
            sent = request.session.load().get(SESSION_KEY, [])
            if led_to := dict(sent).get(press):
                request.session[SESSION_KEY] = sent
                messages.info(request, ALREADY)
                return HttpResponseRedirect(led_to)
            with noticing_writes() as writes:
                response = view(request, *args, **kwargs)
            is_download = "Content-Disposition" in response
            is_done = writes and response.status_code < 400 and not is_download
            if is_done and request.user.is_authenticated:
                onward = response.get("Location") or response.get("Content-Location")
                sent = [*sent, (press, onward or request.get_full_path())]
                request.session[SESSION_KEY] = sent[-MOST_REMEMBERED:]
                request.session.save()
            return response

    return unless_repeated


def _fingerprint(request: HttpRequest) -> str:
    """Keyed, since a form may hold a password."""
    files = [(name, file.name, file.size) for name, some in request.FILES.lists() for file in some]
    sent = ascii([request.get_full_path(), sorted(request.POST.lists()), files])
    return salted_hmac("ori.console.sent", sent, algorithm="sha256").hexdigest()[:24]


@contextmanager
def _in_turn(press: str) -> Iterator[None]:
    """On a connection of its own, since queueing a Django Q task closes the request's."""
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as own, own.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [press])
        yield
