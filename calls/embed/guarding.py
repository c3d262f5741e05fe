"""What every request from a widget goes through: its pass, its size and the caps."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, TypeVar

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, ValidationError
from redis import RedisError

from calls.embed.caps import Capped, count_request
from calls.embed.passes import Guest, admit
from calls.studio.messages import LONGEST_LINE
from tenants.scope import tenant_scope

LARGEST_BODY = 8192

Body = TypeVar("Body", bound=BaseModel)
GuestView = Callable[Concatenate[HttpRequest, Guest, ...], dict[str, Any]]


class Problem(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def public(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Rate-limited, with errors as JSON. No cookie opens a conversation, so CSRF cannot."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            with suppress(RedisError):  # What costs money is refused further on.
                count_request(request.META["REMOTE_ADDR"])
            return view(request, **kwargs)
        except Capped as capped:
            return JsonResponse({"error": str(capped)}, status=429)
        except Problem as problem:
            return JsonResponse({"error": str(problem)}, status=problem.status)
        except Http404:
            return JsonResponse({"error": "There is no such thing here."}, status=404)

    return guarded


def for_guests(view: GuestView) -> Callable[..., HttpResponse]:
    """Runs in the widget's scope, for the holder of a pass to it."""

    @public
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
    too_long = Problem(413, f"A message holds at most {LONGEST_LINE} characters.")
    raw = request.read(LARGEST_BODY + 1)
    if len(raw) > LARGEST_BODY:
        raise too_long
    try:
        return shape.model_validate_json(raw)
    except ValidationError as error:
        if error.errors()[0]["type"] == "string_too_long":
            raise too_long from None
        raise Problem(400, "That message was empty, or was not understood.") from None
