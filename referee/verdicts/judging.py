"""Retrieve, read, and decide."""

from collections.abc import Sequence

from knowledge.models import Collection
from ori.files.plaintext import tidy
from ori.ml.chat import Chat
from referee.verdicts.consulting import consult
from referee.verdicts.excerpts import find_passages
from referee.verdicts.judgement import Evidence, Judgement, Stance, Verdict
from referee.verdicts.proposition import LONGEST, Proposition
from referee.verdicts.weighing import WEIGHTS, Reading, Weights, chances, read

# In log odds, what a side needs beyond being likeliest. False comfort is the worse mistake.
CAUTION = {Verdict.SUPPORTED: 0.35, Verdict.CONTRADICTED: 0.0}
# Clear evidence, which the losing side needs to make a claim contested, has both of these.
CLEAR = 0.9
CLEAR_ODDS = 0.7
SHOWN_A_SIDE = 2
# In log odds, what each further sentence must add for a longer quotation to be preferred.
BREVITY = 1.0

# By the side that an excerpt takes, and whether its writer only reports it.
STANCES: dict[tuple[Verdict, bool], Stance] = {
    (Verdict.SUPPORTED, False): "supports",
    (Verdict.CONTRADICTED, False): "contradicts",
    (Verdict.SUPPORTED, True): "reports",
    (Verdict.CONTRADICTED, True): "objects",
}


def judge(
    claim: str,
    collections: Sequence[Collection],
    *,
    chat: Chat | None = None,
    attributed_to: str = "",
) -> Judgement:
    """With `attributed_to`, what is judged is whether they hold the claim, not whether it is so."""
    claim = tidy(claim)
    if len(claim) > LONGEST:  # A verdict on its beginning would pass for one on all of it.
        return decide([])
    proposition = Proposition.of(claim, attributed_to)
    passages = find_passages(proposition, collections)
    readings = read(proposition, passages)
    picked = consult(chat, proposition, passages) if chat and passages else None
    if picked is None:
        return decide(readings)
    verdict = _verdict(picked)
    return _judgement(verdict, chances([*readings, *picked])[verdict], picked)


def decide(readings: Sequence[Reading], weights: Weights = WEIGHTS) -> Judgement:
    def margin(reading: Reading) -> float:
        return reading.strength(weights) - CAUTION[reading.side]

    # Where two readings of one voice conflict, it is the model that disagrees with itself.
    strong = sorted((each for each in readings if margin(each) > 0), key=margin)
    sides = {each.excerpt.voice: each.side for each in strong}
    strong = [each for each in reversed(strong) if sides[each.excerpt.voice] == each.side]

    # A claim that is plainly someone's position is settled only by evidence that is as plain.
    if any(each.excerpt.is_reported and _is_clear(each, weights) for each in strong):
        strong = [each for each in strong if _is_clear(each, weights)]

    verdict = _verdict(strong)
    leading = strong[0].side if strong and verdict == Verdict.NOT_ADDRESSED else verdict
    shown = [each for each in strong if each.side == leading or _is_clear(each, weights)]
    shown.sort(key=lambda each: BREVITY * len(each.excerpt.sentences) - margin(each))
    return _judgement(verdict, chances(readings, weights)[verdict], shown)


def _verdict(strongest_first: Sequence[Reading]) -> Verdict:
    sides = (each.side for each in strongest_first if not each.excerpt.is_reported)
    return next(sides, Verdict.NOT_ADDRESSED)


def _is_clear(reading: Reading, weights: Weights) -> bool:
    return reading.probability >= CLEAR and reading.strength(weights) >= CLEAR_ODDS


def _judgement(verdict: Verdict, confidence: float, readings: Sequence[Reading]) -> Judgement:
    """The verdict's own evidence comes first. A passage is quoted once for each stance."""
    shown: dict[Stance, dict[int, Evidence]] = {}
    for each in sorted(readings, key=lambda r: (r.excerpt.is_reported, r.side != verdict)):
        stance, passage = STANCES[each.side, each.excerpt.is_reported], each.excerpt.passage
        evidence = Evidence.of(passage, each.excerpt.quote, stance)
        shown.setdefault(stance, {}).setdefault(passage.pk, evidence)
    quotes = [each for side in shown.values() for each in list(side.values())[:SHOWN_A_SIDE]]
    contested = len({each.side for each in readings}) > 1
    return Judgement(verdict, contested, round(confidence, 3), tuple(quotes))
