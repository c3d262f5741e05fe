"""What the API, MCP and webhooks give out: the same records, with times in the business's zone."""

from datetime import datetime
from typing import Annotated

from django.utils import timezone
from pydantic import AfterValidator, BaseModel, ConfigDict

LocalTime = Annotated[datetime, AfterValidator(lambda moment: timezone.localtime(moment))]


class Record(BaseModel):
    """Read from a row's attributes with `model_validate`."""

    model_config = ConfigDict(from_attributes=True)
