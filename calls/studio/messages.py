"""What the studio's page may send over its socket."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter

LONGEST_MESSAGE = 32_000
LONGEST_LINE = 500

Line = Annotated[
    str,
    # PostgreSQL cannot store a NUL.
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=LONGEST_LINE, pattern=r"^[^\x00]*$"
    ),
]


class Offer(BaseModel):
    type: Literal["offer"]
    sdp: str


class Start(BaseModel):
    """With an offer the call is spoken; without one it is typed."""

    type: Literal["start"]
    token: str
    offer: Offer | None = None


class Say(BaseModel):
    type: Literal["say"]
    text: Line


class HangUp(BaseModel):
    type: Literal["hang_up"]


from_page: TypeAdapter[Start | Say | HangUp] = TypeAdapter(
    Annotated[Start | Say | HangUp, Field(discriminator="type")]
)
