"""The router that every app uses, so that no route can forget a rule."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, get_origin

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.encoding import escape_uri_path
from ninja import Router, Status
from ninja.decorators import decorate_view
from ninja.pagination import paginate

from tenants.accounts import audit
from tenants.api import idempotency
from tenants.api.admission import count_request, identify
from tenants.api.errors import Error, Refusal, respond_to
from tenants.api.outputs import Paging
from tenants.models import ApiKey, Scoped
from tenants.models.api_keys import Area, scope_name
from tenants.scope import tenant_scope

__all__ = ["Area", "KeyedRequest", "Routes", "only_reads"]

View = TypeVar("View", bound=Callable[..., Any])

IDEMPOTENCY_KEY = {
    "in": "header",
    "name": idempotency.HEADER,
    "required": False,
    "description": "Repeat a request with the same key, and it is carried out once.",
    "schema": {"type": "string", "maxLength": idempotency.LONGEST_KEY},
}


class KeyedRequest(HttpRequest):
    auth: ApiKey
    # On a write: the same for each repeat of it, to pass to verbs that take a key.
    write_key: str


def only_reads(view: View) -> View:
    """Marks a POST that changes nothing, and so is open to a read-only key."""
    view.only_reads = True  # type: ignore[attr-defined]
    return view


class Routes(Router):
    """Its routes check the key, count the request, run in the tenant's scope and write once.

    Each write goes into the record of changes. A route that answers with a list returns a
    queryset, which is paged.
    """

    def __init__(self, area: Area, *, tag: str = "") -> None:
        super().__init__(tags=[tag or area.value])
        self.area = area

    def add_api_operation(
        self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any
    ) -> None:
        writes = methods != ["GET"] and not hasattr(view_func, "only_reads")
        scope = scope_name(self.area, writes=writes)
        summary = view_func.__name__.replace("_", " ").capitalize()
        response = options["response"]
        if get_origin(response) is list:
            view_func = paginate(Paging)(view_func)
        refusals = [400, 401, 403, 404, 413, 422, 429]
        extra: dict[str, Any] = {"x-scope": scope}
        if writes:
            view_func = _recorded(view_func, summary, self.area)
            refusals.append(409)
            extra["parameters"] = [IDEMPOTENCY_KEY]
        answers = response if isinstance(response, dict) else {200: response}
        options |= {
            "response": answers | dict.fromkeys(refusals, Error),
            "operation_id": view_func.__name__,
            "summary": summary,
            "openapi_extra": extra | (options["openapi_extra"] or {}),
        }
        guard = partial(_guarded, area=self.area, writes=writes)
        super().add_api_operation(path, methods, decorate_view(guard)(view_func), **options)


def _recorded(view: Callable[..., Any], summary: str, area: Area) -> Callable[..., Any]:
    @wraps(view)
    def recorded(request: KeyedRequest, **arguments: Any) -> Any:
        result = view(request, **arguments)
        row = result.value if isinstance(result, Status) else result
        # A paper's title is private, and the record of changes is not.
        subject = row if isinstance(row, Scoped) and area is not Area.PAPERS else request.auth
        what = f"{summary}: {request.method} {escape_uri_path(request.path)}"
        audit.record(subject, what, by=f"API key {request.auth.name}")
        return result

    return recorded


def _guarded(
    run: Callable[..., HttpResponse], *, area: Area, writes: bool
) -> Callable[..., HttpResponse]:
    @wraps(run)
    def guarded(request: KeyedRequest, **arguments: Any) -> HttpResponse:
        def write(name: str) -> HttpResponse:
            request.write_key = name
            return run(request, **arguments)

        allowance: dict[str, str] = {}
        try:
            key = request.auth = identify(request.headers.get("Authorization", ""))
            allowance = count_request(key, timezone.now())
            if not key.may(area, writes=writes):
                raise Refusal(403, f"This key lacks the scope {scope_name(area, writes=writes)}.")
            with tenant_scope(key.tenant_id), timezone.override(key.tenant.zone):
                response = (
                    idempotency.once(request, key, write) if writes else run(request, **arguments)
                )
        except Exception as error:
            response = respond_to(request, error)
        for name, value in allowance.items():
            response[name] = value
        return response

    return guarded
