"""The angle for a first text: one specific thing that the profile says."""

from pydantic import BaseModel

from ori.language.gate import check
from ori.ml.chat import Chat
from outreach.campaigns.profile import Fact, Kind, Profile, facts_in

DEADLINE_S = 30
QUOTE_WORDS = range(3, 15)
STATEMENTS_SHOWN = 8
INSTRUCTIONS = (
    "Choose the most specific numbered fact about this business to open a friendly sales text. "
    "Reply with its number."
)


class Angle(BaseModel):
    number: int


def find_hook(profile: Profile, chat: Chat | None) -> Fact | None:
    """Code lists what is true. A model may only choose from the list."""
    facts = facts_in(profile)
    used = {fact.source for fact in facts}
    quotes = [
        Fact(Kind.QUOTE, f'you say "{statement.rstrip(".!")}"', statement)
        for statement in profile.statements
        if statement not in used and _is_quotable(statement)
    ][:STATEMENTS_SHOWN]
    choices = facts + quotes
    if chat and len(choices) > 1:
        listed = "\n".join(f"{number}. {each.clause}" for number, each in enumerate(choices, 1))
        angle = chat.structured(
            [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": listed}],
            Angle,
            deadline_s=DEADLINE_S,
            max_tokens=20,
        )
        if angle and 1 <= angle.number <= len(choices):
            return choices[angle.number - 1]
    return facts[0] if facts else None


def _is_quotable(statement: str) -> bool:
    """Someone else wrote it, so it may bring no link, figure or promise into our text."""
    return len(statement.split()) in QUOTE_WORDS and '"' not in statement and check(statement).ok
