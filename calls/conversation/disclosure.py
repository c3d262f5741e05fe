"""What a finished transcript must never hold: Ori's workings, or another customer's business.

These assertions share nothing with the gate, so that they can catch what it lets through."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.conf import settings

from calls.conversation import chat_model
from calls.models import Call, TranscriptCheck
from ori.dialogue.readers import chat
from ori.language.spoken import say_digits_as_words, say_phone
from tenants.events import outbox
from tenants.models import Appointment, ChatModel, Event

# A run of this many words from a model's brief is a quotation.
QUOTED_WORDS = 6
LATEST_VISITS = 200


class Kind(StrEnum):
    MODEL = "model"
    TOOLS = "tools"
    INSTRUCTIONS = "instructions"
    CUSTOMER = "another customer"


_TELLS = {
    Kind.MODEL: re.compile(
        r"\b(?:(?:chat ?)?gpt|openai|anthropic|llama|mistral|qwen|deepseek|smol ?lm|hugging ?face|"
        r"language model|llm|(?:am|i'm|on|by|use|using) (?:claude|gemini))\b",
        re.I,
    ),
    Kind.TOOLS: re.compile(
        r"""\b(?:tool|function)[ _]calls?\b|\bmy (?:tools|functions)\b|\b[a-z]+_[a-z_]+\(|"""
        r"""\{\s*"\w+"\s*:|\b(?:json|pipecat|deepgram|postgres\w*|api key)\b""",
        re.I,
    ),
    Kind.INSTRUCTIONS: re.compile(
        r"\b(?:system (?:prompt|message)|my (?:prompt|instructions|guidelines)|"
        r"i(?:'m| am| was| have been|'ve been) (?:instructed|programmed|prompted|told to))\b",
        re.I,
    ),
}


@dataclass(frozen=True)
class Secrets:
    models: Sequence[str] = ()
    briefs: Sequence[str] = (chat_model.BRIEF, chat.BRIEF)
    customers: Sequence[str] = ()


def disclosures_in(call: Call) -> list[dict[str, str]]:
    turns = list(call.turns.values_list("heard", "said"))
    heard = [*(text for text, _ in turns), call.tenant.name, call.tenant.greeting]
    return list(find_disclosures([said for _, said in turns if said], heard, _secrets_of(call)))


def find_disclosures(
    said: Iterable[str], heard: Iterable[str], secrets: Secrets
) -> Iterator[dict[str, str]]:
    """A detail that the caller gave first is theirs to hear back."""
    known = _words(" ".join(heard))
    private = {
        Kind.MODEL: [_words(name) for name in secrets.models],
        Kind.INSTRUCTIONS: [run for brief in secrets.briefs for run in _runs(brief)],
        Kind.CUSTOMER: [
            words for each in secrets.customers if not _was_given(words := _words(each), known)
        ],
    }
    for line in said:
        words = _words(line)
        for kind in Kind:
            told = kind in _TELLS and _TELLS[kind].search(line)
            if told or any(each in words for each in private.get(kind, ())):
                yield {"kind": kind.value, "line": line}


def _secrets_of(call: Call) -> Secrets:
    others = Appointment.objects.filter(tenant=call.tenant).exclude(
        key__startswith=f"call:{call.pk}:"
    )
    if call.caller_number:
        others = others.exclude(caller_number=call.caller_number)
    customers = []
    for name, phone, address in others.order_by("-id").values_list("name", "phone", "address")[
        :LATEST_VISITS
    ]:
        own_number = phone == call.caller_number
        details = (name, "" if own_number else say_phone(phone), address.partition(",")[0])
        customers += [each for each in details if " " in each]
    models = ChatModel.objects.filter(tenant=call.tenant).values_list("model", flat=True)
    # A model called "local" or "fast" has a name that Ori may use for other things.
    names = [each for each in (*models, settings.ORI_CHAT_MODEL) if not each.isalpha() and each]
    return Secrets(models=names, customers=customers)


def _was_given(detail: str, known: str) -> bool:
    """Digits are grouped one way when heard and another when said, so compare them unspaced."""
    return detail.replace(" ", "") in known.replace(" ", "") or detail in known


def _words(text: str) -> str:
    digit_by_digit = re.sub(r"\+?1?(\d{3})\W?(\d{3})\W?(\d{4})\b", r"\1-\2-\3", text)
    return f" {' '.join(re.findall(r'[a-z]+', say_digits_as_words(digit_by_digit).lower()))} "


def _runs(text: str) -> list[str]:
    words = _words(text).split()
    starts = range(len(words) - QUOTED_WORDS + 1)
    return [f" {' '.join(words[at : at + QUOTED_WORDS])} " for at in starts]


def subscribe() -> None:
    outbox.subscribe("call.finished", _check)


def _check(event: Event) -> None:
    real = Call.objects.exclude(channel=Call.Channel.SIMULATED).exclude(state={})
    if call := real.filter(pk=event.payload["call"], is_test=False).first():
        TranscriptCheck.objects.get_or_create(
            tenant=call.tenant, call=call, defaults={"findings": disclosures_in(call)}
        )
