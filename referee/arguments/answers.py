"""Whether a paper takes an objection up, and where it replies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from knowledge.answering.subjects import subject_terms
from knowledge.retrieval.postings import terms
from ori.ml.cross_encoders import infer
from ori.ml.embeddings import embedder
from referee.arguments.target import NEGATION
from referee.claims import Claim
from referee.claims.asking import Adviser
from referee.claims.markers import CONCEDES, OPENS_TURN, REBUTS
from referee.claims.splitting import stated

INSTRUCTIONS = (
    "You are given an objection and some paragraphs of a paper. If the author replies to that very "
    "objection, copy the sentence that best states the reply. If the author only mentions it, or "
    "replies to a different one, give an empty quote."
)
COMPARED = 12
# Cosines. A shared word makes up for some distance.
ALIKE, ALIKE_WITH_WORDS = 0.6, 0.4
SURE = 0.9
LONGEST_REPLY = 4
NAMES_AN_OBJECTION = re.compile(
    r"\b(?:objections?|worry|critics?|criticisms?|charge|challenge)\b", re.I
)


Span = tuple[int, int]


class Reply(BaseModel):
    quote: str


@dataclass(frozen=True)
class Treatment:
    raised: Span | None = None
    answer: Span | None = None


def treatment_of(
    objection: str, thesis: Claim, text: str, claims: Sequence[Claim], adviser: Adviser | None
) -> Treatment:
    # What sets this objection apart from any other to the same thesis.
    telling = subject_terms(objection) - set(terms(thesis.text))
    alike = _alike(objection, telling, thesis, text, claims)
    raised = None
    for at, is_close in alike:
        claim = claims[at]
        if not is_close:
            continue
        if claim.attributed_to or NAMES_AN_OBJECTION.search(text, claim.start, claim.end):
            raised = raised or (claim.start, claim.end)
            if reply := _reply_from(at, text, claims):
                return Treatment((claim.start, claim.end), reply)
        elif _denies(claim, objection, telling, text):
            return Treatment(raised, (claim.start, claim.end))
    if adviser and alike:
        return Treatment(
            raised, _proposed_reply(objection, [at for at, _ in alike], text, claims, adviser)
        )
    return Treatment(raised)


def _alike(
    objection: str, telling: set[str], thesis: Claim, text: str, claims: Sequence[Claim]
) -> list[tuple[int, bool]]:
    """The claims nearest to the objection, and whether each is near enough to be about it."""
    shared = [len(telling & set(terms(text[x.start : x.end]))) for x in claims]
    others = [at for at, claim in enumerate(claims) if claim.text != thesis.text]
    chosen = sorted(others, key=lambda at: -shared[at] - bool(claims[at].attributed_to))[:COMPARED]
    vectors = embedder().embed(
        [objection, thesis.text, *(text[claims[at].start : claims[at].end] for at in chosen)]
    )
    cosines = dict(zip(chosen, vectors[2:] @ vectors[0], strict=True))
    # An objection that repeats its target's name resembles anything else that does.
    floor = float(vectors[1] @ vectors[0])

    def is_close(at: int) -> bool:
        if shared[at] >= 2:
            return bool(cosines[at] >= ALIKE_WITH_WORDS)
        return bool(cosines[at] >= (ALIKE if shared[at] else max(ALIKE, floor) + 0.05))

    return [(at, is_close(at)) for at in sorted(chosen, key=lambda at: -cosines[at])]


def _reply_from(at: int, text: str, claims: Sequence[Claim]) -> Span | None:
    """The author's claims, from where they turn on the objection in its paragraph or the next."""
    raised, reply = claims[at], list[Claim]()
    previous = raised
    for claim in claims[at:]:
        paragraphs_on = text.count("\n\n", raised.start, claim.start)
        opens_paragraph = "\n" in text[previous.end : claim.start]
        if reply and (claim.attributed_to or opens_paragraph or len(reply) == LONGEST_REPLY):
            break
        if paragraphs_on > 1 or (opens_paragraph and claim.attributed_to):
            break
        # "This is mistaken" is no claim, so the words between claims count as well.
        lead_in = text[min(previous.end, claim.start) : claim.end].lstrip(" ,;\n")
        turns = REBUTS.search(lead_in) or (claim is not raised and OPENS_TURN.match(lead_in))
        if CONCEDES.search(lead_in) and not reply:
            break
        if not claim.attributed_to and (reply or turns):
            reply.append(claim)
        previous = claim
    return (reply[0].start, reply[-1].end) if reply else None


def _denies(claim: Claim, objection: str, telling: set[str], text: str) -> bool:
    """A paper may meet an objection head on, without ever calling it one."""
    if len(telling & set(terms(claim.text))) < 2:
        return False
    return infer(claim.text, stated(objection).words).contradiction >= SURE and bool(
        NEGATION.search(claim.text) or REBUTS.search(text, claim.start, claim.end)
    )


def _proposed_reply(
    objection: str, nearest: list[int], text: str, claims: Sequence[Claim], adviser: Adviser
) -> Span | None:
    """It counts only if the words are in the paragraphs shown, and in the author's own voice."""
    shown = sorted({_paragraph(text, claims[at].start) for at in nearest[:3]})
    paper = "\n\n".join(text[start:end] for start, end in shown)
    reply = adviser.ask(f"Objection: {objection}\n\nPaper:\n{paper}", Reply)
    quote = reply.quote.strip() if reply else ""
    if len(quote.split()) < 4 or CONCEDES.search(quote):
        return None
    for start, end in shown:
        if (found := text.find(quote, start, end)) >= 0:
            quoted = [x for x in claims if x.start < found + len(quote) and found < x.end]
            if quoted and not any(each.attributed_to for each in quoted):
                return quoted[0].start, quoted[-1].end
    return None


def _paragraph(text: str, at: int) -> Span:
    end = text.find("\n", at)
    start = max(text.rfind("\n", 0, at) + 1, at - 1000)
    return start, min(end if end >= 0 else len(text), at + 1500)
