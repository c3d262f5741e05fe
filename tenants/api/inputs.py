"""What the API accepts: text that PostgreSQL can store, and times that say where they are."""

from datetime import UTC, date, datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

NO_NUL = r"^[^\x00]*$"
E164 = r"\+[1-9][0-9]{6,14}"


def _written_out(value: object) -> object:
    if not isinstance(value, str) or "-" not in value[1:]:
        raise ValueError("Write it in ISO 8601.")
    return value


Text = Annotated[str, Field(pattern=NO_NUL)]
Search = Annotated[Text, Field(max_length=200)]
Phone = Annotated[str, Field(pattern=f"^{E164}$", examples=["+14165550142"])]
PhoneOrNone = Annotated[str, Field(pattern=f"^({E164})?$", examples=["+14165550142"])]
Id = Annotated[int, Field(ge=1, le=2**53)]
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
