"""What the words around a day or time say about it: wanted, ruled out or only mentioned."""

import re
from enum import Enum, auto

from ori.language.words import phrases


class Stance(Enum):
    WANTED = auto()
    RULED_OUT = auto()
    MENTIONED = auto()  # part of a story: "it broke on Monday"
    UNSURE = auto()


class Bound(Enum):
    AFTER = auto()
    FROM = auto()
    BEFORE = auto()
    BY = auto()


def _ending(table: str) -> re.Pattern[str]:
    return re.compile(rf"{phrases(table).pattern}(?: (?:the|about|around|at|on|like|say|least))*$")


_BOUNDS_BEFORE = {
    _ending("(no|not) (earlier|sooner) than; from; starting; as of"): Bound.FROM,
    _ending("(no|not) later than; by; through; up to; within"): Bound.BY,
    _ending("after; past; later than; beyond"): Bound.AFTER,
    _ending("before; until; (earlier|sooner) than; prior to"): Bound.BEFORE,
}
_BOUNDS_AFTER = {
    phrases("^(or|and) (later|after)(?! \\d); ^onwards?; ^at the earliest"): Bound.FROM,
    phrases("^(or|and) (earlier|sooner|before)(?! \\d); ^at the latest"): Bound.BY,
}
_REQUEST = phrases(
    r"""come; book\w*; schedul\w+; appointment; visit; send; need; want\w*; (would|really) like
    hop(e|ing); wondering; thinking; looking; prefer\w*; (how|what) about
    (can|could) (you|we|i|\w+one); available; availability; free; openings?
    (?<!you )(?<!guys )open; make (it|that); (change|move) (it|that); slot; fixed; try; lets
    possible; home; meant?; said; talking about; (moved|changed|pushed) to; asked; anything
    fit"""
)
_STORY = phrases(
    """since; last; yesterday; ago; every; each; was; were; been; had; did; broke; burst; began
    came; went; got(?! any); woke; found; saw; heard; left; took; blew; quit; died; told
    spoke; bought
    (start|stopp|notic|happen|call|install|flood|leak|fail|back|clogg|overflow|replac|mov
    |tri|turn)ed
    leak(s|ing); drip(s|ping); happens; rattles; bangs; noises?; usually; always; guests
    party; born; pick(ing)? up; drop(ping)? off; have to (leave|go|take)
    (my|our) (birthday|wedding); (you|you guys) (close|closed|open|work)"""
)
_ONLY_PAST = _ending("since( \\w+)?; last; yesterday; past(?<=this past); earlier this")
_PAST_AFTER = phrases("^(of )?last (week|night|month|year); ^yesterday; ^ago")
_APPROVED_AFTER = phrases(
    r"""^(\w+ )?(works|suits|please|instead|if (possible|you|that)|sounds|(would|will
    |should) (be|work|do))
    ^(is|are) (fine|good|ok|okay|great|perfect|best|better|ideal)"""
)
_FILLER = (
    "(do|go|make|it|that|come|be|home|here|there|in|on|at|for|the|a|any|all|available|free"
    "|around|want"
    "|like|really|able|to|going|work|good|think|i|we|can|could|will|manage|book|me|anything|time"
    "|please|possible|you|anyone|schedule|an|appointment|have|during|need|town|this|until|before"
    "|after|through|past|than|later|earlier|from|by|least|about|most|of|day|back|get|off|so|keen)"
)
_RULING_OUT = re.compile(
    phrases(
        r"""not; never; neither; nor; nothing; (nobody|no one) (is|will); except; no can do
        excluding; avoid; skip; (other|rather) than; instead of; apart from; besides
        forget( about)?; cancel; unable
        (any ?\w*|every ?\w*|whenever|all week)( (day|time|week|is fine|works))? but
        no good; bad; busy; away; unavailable; tied up; out of town; on (vacation|holiday)
        travell?ing; at work; (i|we) (am|are|will be) (out|gone|working|booked( up)?)
        (i|we) (have to )?work; in meetings
        (?<!can )(?<!could )(?<!may )(?<!do )(i|we) (already )?have (got )?(an?|work|plans
        |class|school|something)( \w+){0,2}"""
    ).pattern
    + rf"(?: {_FILLER}){{0,8}}$"
)
_NOT_A_NEGATION = phrases(
    """(why|if|or) not; not (mind|suppose|care|matter|know|sure|wait|urgent|picky|fussy)
    (can|could|do|would) not you; (do|can|could) you not; (no|not) (later|earlier|sooner) than
    (is|are) not there"""
)
_NEGATION_STANDS = re.compile(r"\bnot\b(?!.*\b(?:so|and|but|can you|could you|about|need)\b)")
_REFUSED_AFTER = phrases(
    r"""^(\w+ )?(does|do|will|would|is|are|did|might|may) (\w+ly )?(not|never)(?! (bad
    |a problem))
    ^(is |are |would be |will be )?(\w+ly |a bit |a little |way )?(no good|out|bad|tough
    |hard|tricky)
    ^not (good|great|ok|okay|possible|ideal|going to)
    ^is the (only|one|1) (day|time) (that )?(i|we) can not
    ^(is|are|would be|will be) (\w+ly |a bit |a little |way )?(impossible|difficult|busy
    |too \w+)
    ^(is|are) (a problem|a no|taken|full|booked|terrible|awful); ^never works?; ^no good
    ^too \w+
    ^(, )?(i|we) (can not|will not|am not|are not)(?! (wait|mind|sure))( \w+){0,2}(?= [.,!]
    |$| but| so)
    ^(i|we) (am|are|will be) (busy|away|out|working|at work|gone)
    ^(i|we) (work|have (a|work)); ^[?,] (no|nope)(?= [.!]|$)
    ^[?,] (no , )?that (does|will|is) not"""
)


def bound(before: str, after: str) -> Bound | None:
    for pattern, kind in _BOUNDS_BEFORE.items():
        if pattern.search(before):
            return kind
    return next((kind for pattern, kind in _BOUNDS_AFTER.items() if pattern.match(after)), None)


def stance(before: str, after: str, *, is_ahead: bool, needs_a_request: bool) -> Stance:
    """Judge by the clause before a mention and the text after it, up to the next mention."""
    if _ONLY_PAST.search(before) or _PAST_AFTER.match(after):
        return Stance.MENTIONED
    if _REFUSED_AFTER.match(after):
        return Stance.RULED_OUT
    plainly = _NOT_A_NEGATION.sub("_", before)
    if _RULING_OUT.search(plainly):
        return Stance.RULED_OUT
    if _APPROVED_AFTER.match(after):
        return Stance.WANTED
    request, story = _last(_REQUEST, before), _last(_STORY, before)
    rest = re.split(r"[.,;!?]| (?:and|so|because|as|since|but|if) ", f" {after}", maxsplit=1)[0]
    if story > request and not is_ahead:
        return Stance.MENTIONED
    if request < 0 and not is_ahead and _STORY.search(rest) and not _REQUEST.search(rest):
        return Stance.MENTIONED
    if _NEGATION_STANDS.search(plainly) and request < plainly.rfind("not"):
        return Stance.MENTIONED if needs_a_request else Stance.UNSURE
    says_more = len(before.split()) + len(rest.split()) > 2
    if needs_a_request and says_more and not is_ahead and request < 0 and not _REQUEST.search(rest):
        return Stance.MENTIONED
    return Stance.WANTED


def _last(pattern: re.Pattern[str], text: str) -> int:
    return max((match.end() for match in pattern.finditer(text)), default=-1)
