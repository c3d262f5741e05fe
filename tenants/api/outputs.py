"""What the API, MCP and webhooks give out: the same records, with times in the business's zone."""

from datetime import datetime
from enum import Enum
from typing import Annotated, Any, TypeVar

from django.utils import timezone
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
