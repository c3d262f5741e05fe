"""Retrieve, read, and decide."""

from collections.abc import Sequence

from knowledge.models import Collection
from ori.chat import Chat
from referee.verdicts.consulting import consult
from referee.verdicts.excerpts import excerpts_of, find_passages
from referee.verdicts.judgement import Evidence, Judgement, Stance, Verdict
from referee.verdicts.proposition import Proposition
from referee.verdicts.weighing import WEIGHTS, Reading, Weights, chances

SHOWN_A_SIDE = 2
# In log odds: a shorter quotation is preferred unless a longer one is this much stronger.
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
    proposition = Proposition.of(claim, attributed_to)
    passages = find_passages(proposition, collections)
    readings = [Reading.of(proposition, each) for each in excerpts_of(proposition, passages)]
    picked = consult(chat, proposition, passages) if chat and passages else None
    if picked is None:
        return decide(readings)
    asserted = [each.side for each in picked if not each.excerpt.is_reported]
    verdict = asserted[0] if asserted else Verdict.NOT_ADDRESSED
    return _judgement(verdict, chances([*readings, *picked])[verdict], picked)


def decide(readings: Sequence[Reading], weights: Weights = WEIGHTS) -> Judgement:
    odds = chances(readings, weights)
    verdict = max(odds, key=lambda each: odds[each])
    strong = [each for each in readings if each.strength(weights) > 0]
    strong.sort(key=lambda each: BREVITY * (len(each.excerpt.sentences) > 1) - each.strength(weights))
    # Where two readings of one passage conflict, it is the model that disagrees with itself.
    sides = {
        each.excerpt.voice: each.side for each in sorted(strong, key=lambda r: r.strength(weights))
    }
    agreed = [each for each in strong if sides[each.excerpt.voice] == each.side]
    return _judgement(verdict, odds[verdict], agreed)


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
