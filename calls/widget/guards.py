"""What every request from a widget goes through: its pass, its size and the caps."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, TypeVar

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from redis import RedisError

from calls.studio.messages import LONGEST_LINE, Line
from calls.widget import caps
from calls.widget.caps import Capped
from calls.widget.dangers import advice_on
from calls.widget.passes import Guest, admit
from ori.dialogue.wording import write_phone
from ori.ml.weights import WeightsUnavailable
from tenants.scope import tenant_scope

log = logging.getLogger(__name__)

LARGEST_BODY = 8192

Body = TypeVar("Body", bound=BaseModel)
GuestView = Callable[Concatenate[HttpRequest, Guest, ...], dict[str, Any]]
MessageView = Callable[Concatenate[Guest, str, ...], dict[str, Any]]


class Message(BaseModel):
    text: Line


class Problem(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def public(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Rate-limited, with errors as JSON."""

    @wraps(view)
    def counted(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        _count(request)
        return view(request, **kwargs)

    return _with_json_errors(counted)


def for_guests(view: GuestView) -> Callable[..., HttpResponse]:
    """Runs in the widget's scope, for the holder of a pass to it."""
    return public(_admitting(view))


def for_messages(view: MessageView) -> Callable[..., HttpResponse]:
    """As `for_guests`, for a view of what a visitor typed.

    The words are read even past the rate limit, so that whoever is turned away, for any reason, is
    told how else to get help, and first of all to get safe.
    """

    @wraps(view)
    def answering(request: HttpRequest, guest: Guest, **kwargs: Any) -> dict[str, Any]:
        raw = request.read(LARGEST_BODY + 1)
        try:
            _count(request)
            text = _parsed(raw, Message).text
            with caps.one_message_at_a_time(guest):
                caps.count_message(guest)
                return view(guest, text, **kwargs)
        except Capped as capped:
            raise _turned_away(guest, raw, 429, str(capped)) from None
        except (RedisError, WeightsUnavailable):
            raise _turned_away(guest, raw, 503, "I can't answer just now.") from None
        except Exception as error:
            if not (advice := advice_on(guest, _words_in(raw))):
                raise
            if isinstance(error, Problem):
                raise Problem(error.status, f"{advice} {error}") from None
            log.exception("A message to widget %s failed", guest.widget.pk)
            raise Problem(503, advice) from None

    return _with_json_errors(_admitting(answering))


def _turned_away(guest: Guest, raw: bytes, status: int, reason: str) -> Problem:
    line = guest.widget.tenant.line
    phone = f"You can phone us on {write_phone(line)}." if line else ""
    return Problem(status, f"{advice_on(guest, _words_in(raw))} {reason} {phone}".strip())


def _words_in(raw: bytes) -> str:
    """What was typed, as far as it can be read from a body that may be cut short or malformed."""
    with suppress(ValueError):
        match from_json(raw.decode(errors="ignore"), allow_partial="trailing-strings"):
            case {"text": str(text)}:
                return text.replace("\0", " ").strip()
    return ""


def _count(request: HttpRequest) -> None:
    with suppress(RedisError):  # What costs money is refused further on.
        caps.count_request(request.META["REMOTE_ADDR"])


def _with_json_errors(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @csrf_exempt  # No cookie opens a conversation, so a forged request cannot.
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except Capped as capped:
            return JsonResponse({"error": str(capped)}, status=429)
        except Problem as problem:
            return JsonResponse({"error": str(problem)}, status=problem.status)
        except Http404:
            return JsonResponse({"error": "There is no such thing here."}, status=404)

    return guarded


def _admitting(view: GuestView) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        guest = admit(key, token, request.META["REMOTE_ADDR"])
        if guest is None:
            raise Problem(401, "This chat has expired. Reload the page.")
        with tenant_scope(guest.widget.tenant):
            return JsonResponse(view(request, guest, **kwargs))

    return guarded


def body_of(request: HttpRequest, shape: type[Body]) -> Body:
    return _parsed(request.read(LARGEST_BODY + 1), shape)


def _parsed(raw: bytes, shape: type[Body]) -> Body:
    too_long = Problem(413, f"A message holds at most {LONGEST_LINE} characters.")
    if len(raw) > LARGEST_BODY:
        raise too_long
    try:
        return shape.model_validate_json(raw)
    except ValidationError as error:
        if error.errors()[0]["type"] == "string_too_long":
            raise too_long from None
        raise Problem(400, "That message was empty, or was not understood.") from None
