"""From a paper's sentences to its claims."""

import re
from collections.abc import Iterator
from dataclasses import replace

from knowledge.answering.sentences import Sentence
from ori.ml.chat import Chat
from referee.claims.anaphora import Context
from referee.claims.claim import OBJECTOR, SUPPOSITION, UNNAMED, Claim
from referee.claims.clauses import LONGEST, Clause, Link, clauses
from referee.claims.grammar import capitalised
from referee.claims.markers import (
    ASIDE_WITHIN,
    CONCEDES,
    INFERS_WITHIN,
    OPENS_TURN,
    REBUTS,
    without_connectives,
)
from referee.claims.prose import Paragraph, paragraphs
from referee.claims.rewording import reworded
from referee.claims.skipping import QUESTION, STOP, is_signpost, says_something, without_citations
from referee.claims.views import ISM
from referee.claims.voices import AUTHOR, SAME_VIEW, SETTING, Said, unframed

# "I defend compatibilism" states a thesis without a "that".
TAKES_SIDES = re.compile(
    rf"{SETTING}I (?:will |shall )?(?:(?P<pro>defend|argue for)|reject|argue against) "
    rf"(?P<view>{ISM.pattern})(?=\.| against)",
    re.I,
)
IMAGINED = re.compile(r"^(?:then|it)\b|\b(?:would|you|your|he|she|his|her|they|their)\b", re.I)
RAISES_OBJECTION = re.compile(r"\b(?:objection|worry)\b[^.]*(?::|as follows\.|is this\.)$", re.I)


def split_claims(text: str, *, chat: Chat | None = None) -> list[Claim]:
    """In the paper's order, and never overlapping."""
    reader = _Reader(text)
    claims = [claim for paragraph in paragraphs(text) for claim in reader.read(paragraph)]
    return reworded(text, claims, chat) if chat else claims


def stated(words: str) -> Said:
    """A clause less its citations, its links to its neighbours and whatever says whose it is."""
    words = without_connectives(ASIDE_WITHIN.sub("", without_citations(words)))
    if sides := TAKES_SIDES.match(words):
        verdict = "correct" if sides["pro"] else "mistaken"
        return Said(f"{sides['view']} is {verdict}.", AUTHOR, is_thesis=True)
    said = unframed(words)
    return replace(said, words=without_connectives(said.words))


class _Reader:
    """Goes through a paper in order, keeping track of who is speaking and about what."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._context = Context(text)
        self._section = ""
        # Whose a statement is unless it says otherwise.
        self._voice = AUTHOR
        # Whose the quotation or the numbered lines after a colon are.
        self._introduced = AUTHOR
        self._in_list = False

    def read(self, paragraph: Paragraph) -> Iterator[Claim]:
        if paragraph.section != self._section:
            self._section, self._introduced = paragraph.section, AUTHOR
            self._context.forget()
        self._voice = quoted = self._introduced if paragraph.label or not self._in_list else AUTHOR
        if not paragraph.label:
            self._introduced = AUTHOR
        self._in_list = bool(paragraph.label)
        for sentence in paragraph.sentences:
            yield from self._claims(sentence, paragraph, quoted)
        if sentence.text.endswith((":", "as follows.")):
            self._introduced = self._introduces(sentence.text)

    def _claims(self, sentence: Sentence, paragraph: Paragraph, quoted: str) -> Iterator[Claim]:
        if len(sentence.text) > LONGEST:
            self._context.forget()
            return
        if QUESTION.search(without_citations(sentence.text)) or sentence.text.endswith(":"):
            self._context.remember(sentence.text, AUTHOR)
            return
        if RAISES_OBJECTION.search(sentence.text):
            self._voice = OBJECTOR
            return
        is_punctuated = bool(paragraph.label or STOP.search(without_citations(sentence.text)))
        speaker = self._voice
        for clause in clauses(sentence):
            said = stated(clause.words)
            if said.speaker is not None:
                speaker = self._named(said.speaker)
            elif not quoted and self._returns_to_author(clause, speaker):
                speaker = AUTHOR
            # An objection or a thought experiment runs on; a report ends with its sentence.
            self._voice = speaker if speaker in {OBJECTOR, SUPPOSITION} else quoted
            if is_signpost(said.words) and not (said.speaker or said.is_thesis or paragraph.label):
                self._context.remember(said.words, AUTHOR)
                return
            words = self._worded(said, clause, speaker)
            self._context.remember(words, speaker)
            if says_something(words, is_punctuated=is_punctuated):
                # A date that was left out would pass as supported with the rest of its sentence.
                is_dated = said.when and not speaker.islower()
                whose = f"{speaker} {said.when}" if is_dated else speaker
                yield Claim(words, clause.start, clause.end, paragraph.section, whose)

    def _worded(self, said: Said, clause: Clause, speaker: str) -> str:
        words = (
            INFERS_WITHIN.sub("", said.words, count=1)
            if clause.link is Link.FOLLOWS
            else said.words
        )
        if quotation := re.fullmatch(r"[“\"]([^“”\"]+)[”\"]\.?", words):
            words = quotation[1]
        # In "Hume thinks that he...", it is the speaker who was last mentioned.
        if said.speaker and re.match(r"(?:he|she|his|her|they|their)\b", words):
            self._context.remember("", speaker)
        words = capitalised(self._context.resolved(words)).rstrip(",;: ")
        return words if STOP.search(words) else f"{words}."

    def _named(self, speaker: str) -> str:
        if speaker in {"he", "she"}:
            return self._context.person() or speaker
        if speaker == "they":
            return OBJECTOR if self._voice == OBJECTOR else self._context.group() or speaker
        return self._context.holder() or UNNAMED if speaker == SAME_VIEW else speaker

    def _introduces(self, lead_in: str) -> str:
        if re.search(r"\b(?:my|our|I (?:argue|propose|offer|defend))\b", lead_in, re.I):
            return AUTHOR
        if people := self._context.people_in(lead_in):
            return people[0]
        if re.search(r"\b(?:he|she|his|her)\b", lead_in, re.I):
            return self._context.person() or UNNAMED
        return OBJECTOR if RAISES_OBJECTION.search(lead_in) else AUTHOR

    def _returns_to_author(self, clause: Clause, speaker: str) -> bool:
        words = self._text[clause.start : clause.end]
        if OPENS_TURN.match(words) or REBUTS.search(words) or CONCEDES.search(words):
            return True
        if speaker != SUPPOSITION:
            return False
        goes_on = IMAGINED.search(words) or self._context.recalls(words)
        return clause.link is Link.FOLLOWS or not goes_on
