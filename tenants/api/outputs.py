"""What the API, MCP and webhooks give out: records with times in the business's zone, in pages."""

from datetime import datetime
from enum import Enum
from typing import Annotated, Any, Generic, Self, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from ninja import Field, Schema
from ninja.pagination import PaginationBase
from pydantic import AfterValidator, BaseModel, ConfigDict, GetJsonSchemaHandler

Options = TypeVar("Options", bound=Enum)
LocalTime = Annotated[datetime, AfterValidator(lambda moment: timezone.localtime(moment))]


class Inline:
    """Spells an enum out where it is used. Named in OpenAPI, two called Status would collide."""

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return {"type": "string", "enum": handler.resolve_ref_schema(handler(schema))["enum"]}


Choice = Annotated[Options, Inline]


class Record(BaseModel):
    """Read from a row's attributes with `model_validate`."""

    model_config = ConfigDict(from_attributes=True)


LARGEST_PAGE = 500

Offset = Annotated[int, Field(ge=0, le=1_000_000_000)]
Item = TypeVar("Item", bound=BaseModel)


class Window(Schema):
    limit: int = Field(100, ge=1, description=f"No page has more than {LARGEST_PAGE}.")
    offset: Offset = 0

    def onto(self, rows: QuerySet[Any]) -> dict[str, Any]:
        # With the id to settle ties, no row is on two pages or on none.
        rows = rows.order_by(*(rows.query.order_by or rows.model._meta.ordering or ()), "pk")
        end, count = self.offset + min(self.limit, LARGEST_PAGE), rows.count()
        return {
            "items": list(rows[self.offset : end]),
            "count": count,
            "next_offset": end if end < count else None,
        }


class Paging(PaginationBase):
    Input = Window  # type: ignore[assignment]

    class Output(Schema):
        items: list[Any]
        count: int
        next_offset: int | None = Field(description="Null on the last page.")

    def paginate_queryset(
        self, queryset: QuerySet[Any], pagination: Window, request: HttpRequest, **params: Any
    ) -> dict[str, Any]:
        return pagination.onto(queryset)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    count: int
    next_offset: int | None

    @classmethod
    def of(cls, rows: QuerySet[Any], limit: int, offset: int) -> Self:
        return cls.model_validate(Window(limit=limit, offset=offset).onto(rows))
