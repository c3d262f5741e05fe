"""Rewriting a follow-up so that it can be searched for alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from knowledge.answering.subjects import names, people, subject_terms, topic
from ori.ml.chat import Chat, Message

TURNS = 3
DEADLINE_S = 20

PERSON = re.compile(r"\b(?:(his|her(?= [a-z]))|he|she|him|her)\b", re.I)
THING = re.compile(
    r"\b(?:(its|their)|it|they|them|(?:this|that|these|those) "
    r"(?:view|idea|theory|argument|objection|problem|principle|claim|one)s?"
    r"|(?:this|that)(?=\W*$| (?:mean|true|work|matter|cover|cost|include)))\b",
    re.I,
)
EMPTY_IT = re.compile(r"\b(?:is|was|does|would) it (?:\w+ ){1,2}(?:to|that|if|for)\b", re.I)
WHAT_ABOUT = re.compile(
    r"(?:(?:and )?(?:what|how) about|and(?! (?:wh|how|is|do|did))) (.+?)\W*", re.I
)
WANTS_MORE = re.compile(r"(?:please )?(?:(?:tell me|say) more|go on|what else|more)\b", re.I)

INSTRUCTIONS = (
    "Rewrite the reader's last message as one question that can be understood without the "
    "conversation. Replace pronouns with what they stand for. If it already stands alone, repeat "
    "it. Reply with the question only."
)


@dataclass(frozen=True)
class Exchange:
    """An earlier question, as it was rewritten, with its answer and the passages that it cited."""

    question: str
    answer: str = ""
    passage_ids: Sequence[int] = ()


def standalone(question: str, history: Sequence[Exchange], chat: Chat | None = None) -> str:
    recent = list(history[-TURNS:])
    if not recent:
        return question
    return (chat and _by_model(question, recent, chat)) or _by_rule(question, recent[::-1])


def already_read(question: str, history: Sequence[Exchange]) -> set[int]:
    """The passages not to quote again to someone who says "tell me more"."""
    recent = history[-TURNS:] if WANTS_MORE.match(question) else []
    return {pk for exchange in recent for pk in exchange.passage_ids}


def _by_model(question: str, recent: list[Exchange], chat: Chat) -> str:
    """Its rewrite, if that keeps the reader's subject and adds only what was said before."""
    talk = "\n".join(f"Reader: {each.question}\nAnswer: {each.answer[:400]}" for each in recent)
    messages: list[Message] = [
        {"role": "system", "content": INSTRUCTIONS},
        {"role": "user", "content": f"{talk}\nReader: {question}"},
    ]
    rewrite = chat.text(messages, deadline_s=DEADLINE_S, max_tokens=80) or ""
    asked, proposed = subject_terms(question), subject_terms(rewrite)
    is_new = rewrite not in [each.question for each in recent]
    is_faithful = asked < proposed <= asked | subject_terms(talk)
    return rewrite if is_new and is_faithful and rewrite.endswith("?") else ""


def _by_rule(question: str, latest_first: list[Exchange]) -> str:
    last = latest_first[0].question
    subject = next(filter(None, (topic(each.question) for each in latest_first)), "")
    if WANTS_MORE.match(question) and not subject_terms(question):
        return subject or question
    if swap := WHAT_ABOUT.fullmatch(question):
        if not subject_terms(swap[1]):
            return f"{swap[1]} to {subject}"
        if not PERSON.search(swap[1]) and not THING.search(swap[1]):
            replaced = names(last)[0] if names(last) and swap[1][0].isupper() else topic(last)
            return last.replace(replaced, swap[1], 1) if replaced else question
    rewritten = _resolve(PERSON, question, _last_person(latest_first))
    if not EMPTY_IT.search(question):
        rewritten = _resolve(THING, rewritten, subject, original=question)
    if subject and not subject_terms(rewritten) and question.endswith("?"):
        about = [name for name in people(last)[:1] if name not in subject] + [subject]
        return f"{question.rstrip('?')} ({', '.join(about)})?"
    return rewritten


def _last_person(latest_first: list[Exchange]) -> str:
    for exchange in latest_first:
        asked, answered = people(exchange.question), people(exchange.answer)
        if exchange.question.lower().startswith("who ") and topic(exchange.question) not in asked:
            asked = []
        if found := asked + answered:
            return found[0]
    return ""


def _resolve(pronoun: re.Pattern[str], text: str, meaning: str, original: str = "") -> str:
    """Replace the first pronoun, unless the question names something for it to stand for."""
    found = pronoun.search(original or text)
    if not found or not meaning or meaning in text:
        return text
    before = found.string[: found.start()]
    has_own = people(before) if pronoun is PERSON else len(subject_terms(before)) > 2
    if has_own or (" and " in before and subject_terms(before)):
        return text
    return pronoun.sub(lambda match: meaning + "'s" * bool(match[1]), text, count=1)
