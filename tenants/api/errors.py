"""The one shape in which the API says no."""

import logging
from collections.abc import Mapping, Sequence
from http import HTTPStatus

from django.core import exceptions
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import Field, Schema
from ninja.errors import HttpError, ValidationError

log = logging.getLogger(__name__)

CODES = {
    400: "malformed",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "rate_limited",
    500: "server_error",
    503: "unavailable",
}


class FieldError(Schema):
    field: str
    message: str


class Error(Schema):
    code: str = Field(description="For programs. It does not change.")
    detail: str = Field(description="For people.")
    fields: list[FieldError]


class Refusal(HttpError):
    """Raise it in a route. The code defaults to the status's own."""

    def __init__(
        self,
        status: int,
        detail: str,
        *,
        code: str = "",
        fields: Sequence[FieldError] = (),
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(status, detail)
        self.code = code or CODES.get(status, HTTPStatus(status).name.lower())
        self.fields, self.headers = list(fields), headers

    def response(self) -> HttpResponse:
        error = Error(code=self.code, detail=self.message, fields=self.fields)
        return JsonResponse(error.model_dump(), status=self.status_code, headers=self.headers)


def invalid(problems: Mapping[str, str]) -> Refusal:
    """A refusal that names each field at fault."""
    fields = [FieldError(field=field, message=message) for field, message in problems.items()]
    detail = " ".join(f"{each.field}: {each.message.rstrip('.')}." for each in fields)
    return Refusal(422, detail, fields=fields)


def respond_to(request: HttpRequest, error: object) -> HttpResponse:
    return _as_refusal(request, error).response()


def _as_refusal(request: HttpRequest, error: object) -> Refusal:
    match error:
        case Refusal():
            return error
        case HttpError(__cause__=exceptions.RequestDataTooBig()) | exceptions.RequestDataTooBig():
            return Refusal(413, "The request is too large.")
        case HttpError():
            return Refusal(error.status_code, error.message)
        case Http404():
            return Refusal(404, "There is no such thing here.")
        case ValidationError():
            return invalid({_field(each["loc"]): each["msg"] for each in error.errors})
        case exceptions.ValidationError(error_dict=_):
            return invalid({name: " ".join(said) for name, said in error.message_dict.items()})
        case MultiPartParserError() | exceptions.SuspiciousOperation() | exceptions.BadRequest():
            return Refusal(400, "The request could not be read.")
    log.exception("%s %s failed", request.method, request.path)
    return Refusal(500, "Ori failed. It is safe to try again with the same Idempotency-Key.")


def _field(location: Sequence[str | int]) -> str:
    """Ninja puts the source first, and for a body the name of the route's argument next."""
    source, *path = location
    return ".".join(map(str, path[1:] if source == "body" else path)) or str(source)
