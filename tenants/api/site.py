"""The API as a whole: its docs page, and the one error shape even where no route is reached."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer

from tenants.api.errors import Refusal, respond_to
from tenants.models import ApiKey

DESCRIPTION = """\
Make a key under **API keys** in the [console](/admin/tenants/apikey/), and press **Authorize**.

- A key belongs to one business, and reads or writes only the areas it was given.
- Lists take `limit` and `offset`, and give `items`, `count` and `next_offset`.
- A write may carry an `Idempotency-Key`. A repeat within 24 hours gets the first answer.
- `RateLimit-Remaining` counts down each minute. After a 429, wait for `Retry-After` seconds.
- Every error is `{"code", "detail", "fields"}`.
"""


class KeyAuth(HttpBearer):
    """`Routes` has found the key by now. A route on any other router is shut."""

    def authenticate(self, request: HttpRequest, token: str) -> ApiKey | None:
        return getattr(request, "auth", None)


class Api(NinjaAPI):
    def __init__(self, *, title: str, version: str) -> None:
        # Swagger would otherwise send the schema's address to its makers' validator.
        docs = Swagger({"validatorUrl": None, "showExtensions": True})
        super().__init__(
            title=title, version=version, description=DESCRIPTION, auth=KeyAuth(), docs=docs
        )
        for kind in (Exception, Http404, HttpError, ValidationError):
            self.add_exception_handler(kind, respond_to)

    def _get_urls(self) -> list[URLResolver | URLPattern]:
        patterns = super()._get_urls()
        for pattern in patterns:
            view = _nowhere if getattr(pattern, "name", "") == "api-root" else pattern.callback
            pattern.callback = _explaining_methods(view)  # type: ignore[arg-type]
        return [*patterns, re_path("", _nowhere)]


@csrf_exempt
def _nowhere(request: HttpRequest) -> HttpResponse:
    return Refusal(404, "There is no such route. They are listed at /api/v1/docs.").response()


def _explaining_methods(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        allowed = response["Allow"]
        return Refusal(405, f"This route takes {allowed}.", headers={"Allow": allowed}).response()

    return explained
