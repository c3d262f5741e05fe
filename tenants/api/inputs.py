"""What the API accepts: text that PostgreSQL can store, and times that say where they are."""

import re
from datetime import UTC, date, datetime
from typing import Annotated, Any, TypeVar

from django.db.models import Model, QuerySet
from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

from ori.language.phone_numbers import as_e164, valid_number

Row = TypeVar("Row", bound=Model)

NO_NUL = r"^[^\x00]*$"
E164 = r"\+[1-9][0-9]{6,14}"


def _written_out(value: object) -> object:
    """Pydantic would read any number as a Unix time."""
    if not isinstance(value, str) or not re.match(r"[0-9]{4}-[0-9]{2}-", value):
        raise ValueError("Write it in ISO 8601.")
    return value


def _in_service(number: str) -> str:
    """The console's own test, since much that looks like E.164 is a slip of the hand."""
    if not number:
        return ""
    if valid := valid_number(number):
        return as_e164(valid)
    raise ValueError("No country has such a number.")


Text = Annotated[str, Field(pattern=NO_NUL)]
Search = Annotated[Text, Field(max_length=200)]
Phone = Annotated[str, Field(pattern=f"^{E164}$", examples=["+14165550142"])]
RealPhone = Annotated[Phone, AfterValidator(_in_service)]
RealPhoneOrEmpty = Annotated[
    str, Field(pattern=f"^({E164})?$", examples=["+14165550142"]), AfterValidator(_in_service)
]
Id = Annotated[int, Field(ge=1, le=2**53)]
# In a JSON body, where `true` would otherwise be read as 1.
StrictId = Annotated[Id, Field(strict=True)]
Day = Annotated[date, BeforeValidator(_written_out)]
Moment = Annotated[
    AwareDatetime,
    Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(2200, 1, 1, tzinfo=UTC)),
    BeforeValidator(_written_out),
]


class Body(BaseModel):
    """A misspelt field is refused, since ignoring it would look like success."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    def given(self) -> dict[str, Any]:
        """The fields of a PATCH that are to change."""
        return self.model_dump(exclude_none=True)


def narrowed(rows: QuerySet[Row], **lookups: object) -> QuerySet[Row]:
    """Apply the filters that were given."""
    return rows.filter(**{lookup: value for lookup, value in lookups.items() if value is not None})
