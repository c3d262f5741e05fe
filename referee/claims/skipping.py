"""What a paper says about itself or its sources, which nobody needs checked."""

import re

from knowledge.retrieval.postings import terms
from referee.claims.grammar import is_clause, tokens
from referee.claims.markers import CONCEDES

PART = r"(?:paper|essay|article|chapter|section|part|appendix|footnote|note|table|figure)s?"
DOES = (
    r"(?:begin|start|turn|return|proceed|conclude|close|end|discuss|consider|examine|explore"
    r"|review|"
    r"outline|sketch|survey|present|introduce|describe|explain|address|focus|set|offer|develop"
    r"|look|"
    r"respond|reply|defend|argue|show|take up|leave|thank|distinguish|raise|answer|lay|say|use"
    r"|call|state)"
)
SIGNPOST = re.compile(
    rf"(?:in )?(?:the (?:\w+|rest of \w+|remainder of \w+) |this ){PART}\b(?! of (?!th\w+ {PART}))"
    rf"|(?:in )?(?:{PART}|§) ?(?:\d|[IVX]+\b|\[ref\]|one|two|three|four)"
    rf"|the {PART} (?:is|proceeds|has|concludes)|in what follows|let (?:me|us)\b|let[’']s\b"
    rf"|(?:[^,]{{1,60}}, )?(?:I (?:\w+ )?{DOES}\b"
    r"|I (?:will|shall|want to|would like to|am going to|have \w+ed)\b"
    rf"|I[’']ll\b|we (?:will|shall|now|then|next|first|can now) (?:\w+ )?(?:{DOES}|see)\b)"
    r"|(?:my|our|the) (?:\w+ )?(?:aim|plan|goal|purpose|task|strategy)"
    r"(?: here| (?:in|of) this \w+) is"
    r"|my (?:\w+ )?(?:aim|plan|goal|purpose|task|strategy|argument) (?:is|has|proceeds)\b"
    r"|(?:I am|I[’']m|we are) (?:\w+ )?(?:grateful|indebted)|(?:many )?thanks (?:to [A-Z]|are due)"
    r"|here (?:is|are)\b|so much for|more on this|keywords?:|word count"
    r"|(?:now )?(?:consider|take|call|compare|contrast|recall|see|cf|ibid|op\. cit|quoted in)\b"
    r"|there (?:is|are) (?:\w+ ){1,3}(?:objections?|repl(?:y|ies)|responses?|points?) "
    r"(?:to consider|here)"
    r"|for (?:an? |further |more |related )?(?:\w+ )?"
    r"(?:discussion|overview|survey|defen[cs]e|details)\b",
    re.I,
)
POINTS_ELSEWHERE = re.compile(
    r"\b(?:as follows|the following \w*|like this)[.:]$"
    rf"|\b(?:in|until) the (?:next|last|final) {PART}\.$"
    r"|https?://|\bdoi:|\S@\w+\.\w|©|\bUniversity Press\b|, (?:pp?|ch|vol)\. ?\d[\d–-]*\.?$",
    re.I,
)
QUESTION = re.compile(r"\?[\"”’')\]]*$")
STOP = re.compile(r"[.!][\"”’')\]]*$")
CITATION = re.compile(
    r" ?\((?:[^()]{0,120}?\b(?:1[4-9]|20)\d\d[a-z]?\b[^()]{0,60}"
    r"|(?:see|cf\.|ibid|pp?\.|§)[^()]{0,80}"
    r"|(?:[A-Z][\w’-]+,? ){1,3}\d[\w.,:– -]{0,20}|[^()]{0,20}\d BCE?"
    r"|(?:[Ff]rom|[Bb]y) (?:[PC]?\d+|[ ,&–-]|and|premises?)+[\w ,]{0,20})\)"
    r"| ?\[(?:(?:[Ff]rom|[Bb]y) )?[PC]?\d+(?:(?:[,–-] ?| and )[PC]?\d+)*\]"
)


def without_citations(text: str) -> str:
    return CITATION.sub("", text).strip()


def is_signpost(words: str) -> bool:
    return bool(SIGNPOST.match(words) or POINTS_ELSEWHERE.search(words) or CONCEDES.search(words))


def says_something(words: str, *, is_punctuated: bool) -> bool:
    """A name, a date or "This is a mistake" gives a reader nothing to look up."""
    found = tokens(words)
    if len(found) < 2 or not any(map(str.isalpha, terms(words))):
        return False
    if (
        re.match(
            r"(?:this|that|it|so|these)\b|(?:yes|no),|I (?:do not|disagree|agree)", words, re.I
        )
        and len(terms(words)) < 2
    ):
        return False
    is_title = words.istitle()
    return not is_title and (is_clause(words) or (is_punctuated and len(terms(words)) > 1))
