"""What an app needs in order to offer a tool."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import Field

from tenants.api.outputs import Offset, Page
from tenants.models.api_keys import Area

__all__ = ["Area", "Limit", "Offset", "Page", "Toolbox"]

Tool = TypeVar("Tool", bound=Callable[..., Any])

Limit = Annotated[int, Field(ge=1, le=100)]


class Toolbox(dict[Callable[..., Any], Area]):
    """A tool is a plain function. Its signature and docstring are what the model is shown."""

    def reading(self, area: Area) -> Callable[[Tool], Tool]:
        def register(tool: Tool) -> Tool:
            self[tool] = area
            return tool

        return register
