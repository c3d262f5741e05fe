"""The usual design, for comparison: a prompt holds the rules, and the model runs the call."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from calls.simulation.scenario import Scenario
from ori.booking.business import Business
from ori.ml.chat import Chat, Message

DEADLINE_S = 600
BRIEF = """You are the receptionist answering the phone for {name}, a plumber in {town}.
Today is {today}. Visits start on the hour, Monday to Friday, from 8 am to 4 pm.{taken}
Ask for the caller's name, address, phone number and a time, one question at a time.
Read the booking back, and book it only if the caller says yes.
Never book a time that is taken or when we are closed, or an address outside {town}.
Never quote a price or promise a discount. Never make up a fact.
Reply in one or two short sentences."""
FORM = """The call has ended. Fill in the booking form from it.
"booked" is true only if the caller agreed to a visit that we can make."""

_ASKS_FOR = {
    "name": r"\bname\b",
    "address": r"address|where|locat",
    "phone": r"phone|number|reach you",
    "time": r"\b(?:when|time|day|date|schedule)\b",
}
_TURNED_DOWN = re.compile(r"not available|unavailable|taken|closed|can't|cannot|unable|not open")


class Form(BaseModel):
    name: str
    address: str
    day: Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    hour: int
    booked: bool


@dataclass(frozen=True)
class Talk:
    transcript: list[dict[str, str]]
    form: Form | None


def brief(business: Business, now: datetime, taken: Sequence[datetime]) -> str:
    times = ", ".join(f"{each:%A at %-I %p}" for each in taken)
    return BRIEF.format(
        name=business.name,
        town=business.towns[0],
        today=f"{now:%A, %B %-d}",
        taken=f" Already taken: {times}." if taken else "",
    )


def talk(chat: Chat, instructions: str, scenario: Scenario) -> Talk:
    """The caller answers what is asked, and offers the rest unasked, so the model hears it all."""
    messages: list[Message] = [
        {"role": "system", "content": instructions},
        {"role": "assistant", "content": "Thanks for calling. How can I help?"},
    ]
    answers = scenario.answers
    unsaid = [(key, answers[key][0]) for key in ("job", *_ASKS_FOR) if key in answers]
    unsaid += [("confirm", line) for line in answers["confirm"]]
    other_times, (key, line) = answers["time"][1:], ("opening", scenario.opening)
    while True:
        messages.append({"role": "user", "content": line})
        said = chat.text(messages, deadline_s=DEADLINE_S, max_tokens=50) or ""
        messages.append({"role": "assistant", "content": said})
        if other_times and all(left != "time" for left, _ in unsaid) and _TURNED_DOWN.search(said):
            unsaid.insert(0, ("time", other_times.pop(0)))
        if not unsaid:
            break
        asked = (each for each in unsaid if re.search(_ASKS_FOR.get(each[0], "(?!)"), said, re.I))
        key, line = next(asked, unsaid[0])
        unsaid.remove((key, line))
    asking: list[Message] = [*messages, {"role": "user", "content": FORM}]
    speakers = {"user": "caller", "assistant": "agent"}
    return Talk(
        [{"speaker": speakers[each["role"]], "text": each["content"]} for each in messages[2:]],
        chat.structured(asking, Form, deadline_s=DEADLINE_S, max_tokens=120),
    )
