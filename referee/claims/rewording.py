"""A chat model may say what "this" or "he" stands for. It may change nothing else."""

from dataclasses import replace

from pydantic import BaseModel

from knowledge.retrieval.postings import terms
from ori.files.plaintext import tidy
from ori.ml.chat import Chat
from referee.claims.anaphora import EMPTY_IT, UNRESOLVED
from referee.claims.asking import Adviser
from referee.claims.claim import Claim
from referee.claims.grammar import tokens
from referee.claims.voices import KINDS

INSTRUCTIONS = (
    "Rewrite the sentence so that it can be understood alone. Replace the words named with what "
    "they refer to, copied from the earlier text. Keep every other word. If you are unsure, "
    "repeat the sentence unchanged."
)
# The first verdict waits for this.
SECONDS = 15
CONTEXT = 600
LONGEST_REFERENT = 25
# What may be put around the copied words: "the view that P", "Hume's".
FRAMING = {"the", "a", "an", "that", "fact", *KINDS.split("|")}
POINTED_AT = {*KINDS.split("|"), "objection", "problem", "conclusion", "assumption"}


class Rewording(BaseModel):
    sentence: str


def reworded(text: str, claims: list[Claim], chat: Chat) -> list[Claim]:
    adviser = Adviser(chat, INSTRUCTIONS, seconds=SECONDS)
    return [_reworded(claim, text[: claim.start][-CONTEXT:], adviser) for claim in claims]


def _reworded(claim: Claim, earlier: str, adviser: Adviser) -> Claim:
    pointer = UNRESOLVED.search(claim.text)
    if not pointer or EMPTY_IT.match(claim.text) or not earlier.strip():
        return claim
    question = f"Earlier text: {earlier}\n\nSentence: {claim.text}\n\nReplace: {pointer[0]}"
    reply = adviser.ask(question, Rewording)
    before, after = claim.text[: pointer.start()], claim.text[pointer.end() :]
    if reply and _only_fills_in(tidy(reply.sentence), before, after, earlier):
        return replace(claim, text=tidy(reply.sentence))
    return claim


def _only_fills_in(proposal: str, before: str, after: str, earlier: str) -> bool:
    """Whether it is the claim's own words, with a phrase of the earlier text between them."""
    noun, _, rest = after.strip().partition(" ")
    if noun in POINTED_AT:
        after = f" {rest}"
    if not (proposal.startswith(before) and proposal.endswith(after)):
        return False
    referent = _bare(proposal[len(before) : len(proposal) - len(after)])
    while referent and referent[0] in FRAMING:
        referent.pop(0)
    phrase = " ".join(referent)
    is_copied = f" {phrase} " in f" {' '.join(_bare(earlier))} "
    return is_copied and len(referent) <= LONGEST_REFERENT and bool(terms(phrase))


def _bare(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in tokens(text)]
