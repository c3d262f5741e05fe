"""Three drafters, each with a style of its own, write a first text around the same hook."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from ori.files.plaintext import tidy
from ori.language.gate import fill
from ori.ml.chat import Chat
from outreach.campaigns.checks import opener_problems, unsupported, without
from outreach.campaigns.profile import Fact, Profile
from outreach.models.prospects import Style

DEADLINE_S = 45
SLOTS = ("name", "business", "fact", "offer")


MANNERS = {
    Style.DIRECT: "Be brief and plain.",
    Style.CURIOUS: "Be curious: ask about their work.",
    Style.WARM: "Be warm: open with a compliment.",
}
INSTRUCTIONS = (
    "Write a first sales text to a business owner, in under 40 words. Use the slots {name}, {fact} "
    "and {offer} exactly as written, once each: they are filled in later. Claim nothing else. "
    "End by asking if they would like a call."
)


class Wording(BaseModel):
    text: str


@dataclass
class Draft:
    style: Style
    text: str
    by_model: bool = False
    problems: list[str] = field(default_factory=list)
    # What a model wrote and why it was refused, where the template had to stand in.
    refused: str = ""
    refused_because: list[str] = field(default_factory=list)
    scores: dict[str, int] = field(default_factory=dict)
    reasons: list[str] = field(default_factory=list)
    # The id of the experiment that gave the prospect this style.
    experiment: int | None = None


def slots_for(profile: Profile, hook: Fact, offer: str) -> dict[str, str]:
    return {
        "name": profile.first_name or "there",
        "business": profile.business or "your business",
        "fact": hook.clause,
        "offer": offer,
    }


def render(template: str, slots: Mapping[str, str]) -> str:
    text = tidy(fill(template, slots))
    text = re.sub(r"(?<=[.!?])\.(?!\.)(?<!\.\.\.)", "", text)
    return re.sub(r"(^|[.!?] )you\b", r"\1You", text)


def write_drafts(
    profile: Profile, hook: Fact, offer: str, templates: Mapping[Style, str], chat: Chat | None
) -> list[Draft]:
    slots = slots_for(profile, hook, offer)
    return [_draft(style, templates[style], hook, slots, chat) for style in Style]


def _draft(
    style: Style, template: str, hook: Fact, slots: Mapping[str, str], chat: Chat | None
) -> Draft:
    vouched = [slots["name"], slots["business"], slots["offer"]]
    text = render(template, slots)
    own_words = re.split(r"\{\w+\}", template)
    written = Draft(style, text, problems=opener_problems(text, hook, [*vouched, *own_words]))
    proposal = chat and _propose(style, template, slots, chat)
    if not proposal:
        return written
    problems = opener_problems(proposal, hook, vouched)
    if not proposal.endswith("?"):
        problems.append("It does not end with a question.")
    problems = problems or [
        f"The judge found no source for “{claim}”"
        for claim in unsupported(without(proposal, [hook.clause, *vouched]), [slots["offer"]])
    ]
    if not problems:
        return Draft(style, proposal, by_model=True)
    written.refused, written.refused_because = proposal, problems
    return written


def _propose(style: Style, example: str, slots: Mapping[str, str], chat: Chat) -> str:
    brief = (
        f"{MANNERS[style]}\nExample: {example}\n"
        f"{{fact}} will be: {slots['fact']}\n{{offer}} will be: {slots['offer']}"
    )
    wording = chat.structured(
        [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": brief}],
        Wording,
        deadline_s=DEADLINE_S,
        max_tokens=120,
    )
    return render(wording.text, slots) if wording else ""
