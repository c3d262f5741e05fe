"""The arguments that a writer has marked, with "therefore" and "because" or with numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from referee.arguments.steps import Step
from referee.claims.claim import OBJECTOR
from referee.claims.clauses import Link
from referee.claims.markers import OPENS_ADDITION, OPENS_ORDINAL

MAX_PREMISES = 4
ONE_REASON = re.compile(r"for (?:this|that) reason|as a result|(?:this|that) is why", re.I)
ALL_REASONS = re.compile(r"for (?:these|those) reasons|all this|these \w+ (?:show|prove)", re.I)
PROMISES_REASONS = re.compile(r"\b(?:two|three|four|several) (?:\w+ )?(?:reasons|grounds)\b", re.I)
CONCLUSION_LABEL = re.compile(r"C\d*|conclusion.*", re.I)
NUMBERS = r"\(?[PC]?\d{1,2}\)?(?:(?:,? and |, ?| ?& ?|[–-])\(?[PC]?\d{1,2}\)?)*"
CITES = re.compile(
    rf"(?:\b(?:from|by|given) (?:premises? |#)?|[(\[](?=[PC]?\d\d?[,–&-]))({NUMBERS})(?![\d%])",
    re.I,
)

# Reasons, and what they are reasons for.
Inference = tuple[Sequence[Step], Step]


def marked_inferences(steps: Sequence[Step]) -> Iterator[Inference]:
    for at, step in enumerate(steps):
        if step.index is None:
            continue
        # No argument reaches further than this, and a long paper stays quick.
        before = [each for each in steps[max(0, at - 60) : at] if each.section == step.section]
        after = [each for each in steps[at + 1 : at + 60] if each.section == step.section]
        if step.link is Link.SUPPORTS_NEXT and after:
            yield [step], after[0]
        elif step.link is Link.SUPPORTS_PREVIOUS and before:
            if supported := _supported_by(step, before):
                yield [step], supported
        elif step.link is Link.FOLLOWS or _concludes_list(step, before):
            yield _listed_premises(step, before) or _premises(step, before), step
        if PROMISES_REASONS.search(step.words):
            yield _promised(after), step


def _supported_by(reason: Step, before: list[Step]) -> Step | None:
    last = before[-1]
    if last.sentence == reason.sentence:
        return last
    # The claim of "P, because Q. After all, R" is P. A "Why?" may stand between.
    earlier = [each for each in before[-3:] if each.index is not None]
    main = [each for each in earlier if each.link is not Link.SUPPORTS_PREVIOUS]
    return main[-1] if main and main[-1].paragraph >= reason.paragraph - 1 else None


def _concludes_list(step: Step, before: list[Step]) -> bool:
    if not step.label:
        return bool(CITES.match(step.words))
    opens_line = bool(before) and before[-1].paragraph != step.paragraph
    return opens_line and bool(CONCLUSION_LABEL.fullmatch(step.label) or CITES.search(step.words))


def _listed_premises(conclusion: Step, before: list[Step]) -> list[Step]:
    """The numbered lines that a conclusion cites, or else those since the last conclusion."""
    if cited := CITES.search(conclusion.words):
        lines = {_number(each.label): each for each in before if each.label}
        if found := [lines[label] for label in _labels(cited[1]) if label in lines]:
            return found
    if not before or before[-1].paragraph == conclusion.paragraph:
        return []
    found = []
    for line in takewhile(lambda each: each.label, reversed(before)):
        found.append(line)
        is_conclusion = CONCLUSION_LABEL.fullmatch(line.label) or CITES.search(line.words)
        if is_conclusion or line.link is Link.FOLLOWS:
            break
    return found


def _number(label: str) -> str:
    return re.sub(r"^(?:premise |p)", "", label.lower())


def _labels(cited: str) -> list[str]:
    if span := re.fullmatch(r"\D*(\d+)\)?[–-]\D*(\d+)\D*", cited):
        return [str(number) for number in range(int(span[1]), int(span[2]) + 1)]
    return [_number(each) for each in re.findall(r"[PC]?\d+", cited, re.I)]


def _premises(conclusion: Step, before: list[Step]) -> list[Step]:
    """The statement before a conclusion, and earlier ones for as long as they hang together."""
    if not before:
        return []
    last = before[-1]
    stands_alone = last.link is Link.SUPPORTS_NEXT or not OPENS_ADDITION.match(last.words)
    if last.sentence == conclusion.sentence and stands_alone:
        return [last]
    nearby = [
        each for each in before if each.paragraph == last.paragraph and each.index is not None
    ]
    found: list[Step] = []
    for step in reversed(nearby):
        if (step.speaker == OBJECTOR) != (conclusion.speaker == OBJECTOR):
            break
        if step.link in {Link.SUPPORTS_PREVIOUS, Link.SUPPORTS_NEXT}:
            continue
        if found and not _hangs_together(step, found, conclusion):
            break
        found.append(step)
        if step.link is Link.FOLLOWS or len(found) == MAX_PREMISES:
            break
    return found


def _hangs_together(step: Step, later: list[Step], conclusion: Step) -> bool:
    if OPENS_ADDITION.match(later[-1].words) or ALL_REASONS.match(conclusion.words):
        return True
    if ONE_REASON.match(conclusion.words):
        return False
    # A premise is needed if it brings in a term of the conclusion, or a middle term.
    covered = frozenset().union(*(each.terms for each in later))
    return bool(step.terms & (conclusion.terms - covered)) or (
        len(later) == 1 and bool(step.terms & covered)
    )


def _promised(after: list[Step]) -> list[Step]:
    """ "First, ..." and "Second, ...", up to the first of some later list."""
    found: list[Step] = []
    for at, step in enumerate(after):
        if OPENS_ORDINAL.match(step.words):
            if bool(found) == ("first" in step.words[:9].lower()) or (not found and at > 1):
                break
            found.append(step)
    return found
