"""Who is speaking: the author, somebody the author reports, or nobody, as in a supposition."""

import re
from dataclasses import dataclass

from referee.claims.claim import OBJECTOR, SUPPOSITION, UNNAMED
from referee.claims.grammar import PREPOSITIONS, SUBORDINATORS, is_clause, is_predicate, tokens

AUTHOR = ""
# The holder of the view last mentioned, as in "On this view, P".
SAME_VIEW = "this view"


@dataclass(frozen=True)
class Said:
    words: str
    # None when the words themselves do not say.
    speaker: str | None = None
    # The author puts it forward as what the paper is to show.
    is_thesis: bool = False
    # When the speaker is said to have said it, as "in 1739".
    when: str = ""


def _any_of(verbs: str, irregular: str = "") -> str:
    """A pattern for some verbs in any tense."""
    stems = [
        re.sub("e$", "e?", re.sub("(?<![aeiou])y$", "(?:y|ie)", each)) for each in verbs.split()
    ]
    return "|".join([rf"(?:{'|'.join(stems)})(?:e?s|e?d)?", *irregular.split()])


HOLDS = _any_of(
    "argue hold claim maintain believe think contend insist say write suggest propose assert "
    "conclude object reply respond counter complain worry teach state reason suppose assume "
    "observe note explain posit feel add urge protest allege agree concede admit answer",
    "held thought said wrote written taught felt admitted",
)
ARGUES = _any_of("argue contend conclude defend show maintain claim propose establish", "shown")
# Whoever reports with one of these verbs agrees.
SHOWS = _any_of("show prove demonstrate establish recognise recognize", "shown") + r"|point\w* out"
KINDS = (
    "view|theory|position|thesis|doctrine|account|principle|argument|claim|idea|approach"
    "|perspective"
)
NEEDS_NO_THAT = re.compile(r"(?:think|thought|believe|sa[yi]|insist|claim|argue|contend)\w*$")
NO_STATEMENT = PREPOSITIONS | SUBORDINATORS | {"what", "how", "why", "so"}
OBJECTS = re.compile(r"\b(?:object|protest|complain|retort)|\b(?:might|may|could|will)\b")
NAME = (
    r"(?:[A-Z]\. ?)*(?:(?:van|von|de) )?[A-ZÀ-Þ][\w’'-]+"
    r"(?: (?:[A-Z]\. |van |von |de |of )?[A-ZÀ-Þ][\w’'-]+){0,3}"
)
SCHOOL = (
    r"\w+(?:ists?|ians?|isms?)|philosophers?|critics?|opponents?|proponents?|defenders?|"
    r"s[ck]eptics?|objectors?|stoics?|thinkers|scholars|writers|authors|commentators|readers?"
)
GROUP = rf"(?:[\w’'-]+ ){{0,3}}?(?:{SCHOOL})(?: (?:of|such as|like) [\w’' -]{{1,40}}?)?"
ANYONE = r"(?:some|many|most)(?: people| of us)?|others|people|someone|one|you"
EPITHET = r"(?:[\w-]+ ){0,4}(?:philosopher|logician|psychologist|theologian) "
SPEAKER = rf"(?P<who>(?i:he|she|they|{ANYONE}|{GROUP})|(?:{EPITHET})?{NAME}(?: and {NAME})?)"
# "I hardly think that P" does not put P forward, so these are never taken off.
WITHHOLDS = r"(?:hard|scarce|bare|rare|former|unlike)ly"
MANNER = (
    rf"(?: (?!{WITHHOLDS})"
    r"(?:\w+ly|also|often|then|thus|therefore|further|even|long|once|later|well|still))"
)
TENSE = rf"(?:{MANNER}| (?:has|have|had|might|may|could|would|will|goes on to|went on to))*"
ASIDE = r"(?:, [^,]{1,60},)?"
SETTING = r"(?:In (?:(?!I )[^,]){1,60}, |In (?:this|the present|section) \w+ |Here )?"
# "In passing", "in 1739", "in book 4 of the Republic".
PLACE = (
    r" in (?:\w+|(?:(?:the|his|her|their|an?) )?"
    r"(?:[A-Z\d]|book|chapter|section|essay|paper|article|letter|lecture)[^,]{0,40}?)"
)
INSERT = r" here|, [^,]{1,30},"
THE_CLAIM = r"(?:the (?:view|claim|thesis|idea) )?that,? "
NOT_A_NAME = re.compile(r"(?:The|This|That|These|Those|It|We|An?|Nobody|No|Nothing|Such|Our|My)\b")

THESIS = re.compile(
    rf"{SETTING}(?:(?:I|we|this (?:paper|essay|article|chapter))"
    rf"(?:{MANNER}| (?:will|shall|have|has|want to|aim to|hope to|intend to|am going to|try to))* "
    rf"(?:{ARGUES})"
    r"(?:, \w+,| here| below| in this \w+| for)? "
    r"|(?:my|our|the) (?:main |central )?(?:thesis|claim|contention|conclusion|aim|goal)"
    r"(?: (?:of|in) this \w+| here)? (?:is|will be) (?:to (?:show|argue) )?)" + THE_CLAIM,
    re.I,
)
OWN = re.compile(
    rf"(?:I{TENSE} (?:think|believe|hold|suggest|submit|reply|respond|answer|agree|grant|concede|"
    r"admit|accept|insist|take it) (?:that )?"
    r"|(?:my|the) (?:own )?(?:view|reply|answer|response|point) is that "
    r"|it (?:seems to me|is (?:clear|obvious|plain|true|worth noting|important to note)) that "
    r"|(?:note|notice|recall|remember|we (?:have seen|saw|can see)) that "
    r"|(?:the (?:first|second|third) (?:reason )?is|(?:this|that) means) that "
    r"|(?:in|on) my (?:view|opinion|account), |in this (?:paper|essay), )",
    re.I,
)
ENDORSED = re.compile(
    rf"(?:[Aa]s {SPEAKER}{TENSE} (?:{HOLDS}|{SHOWS}|puts? it), "
    rf"|{NAME}(?: (?:is|was) right(?: to \w+)?|{TENSE} (?:{SHOWS})"
    r"| (?:rightly|correctly) \w+) that )"
)
SUPPOSED = re.compile(
    r"(?:let us |let[’']s )?(?:suppose|imagine|assume)(?:,? for [\w’' ]{5,30}?(?:,|(?= that)))?"
    r"(?:, \w+,| now| instead| further)? (?:that )?",
    re.I,
)
IMPERSONAL = re.compile(
    rf"it (?:(?P<modal>might|may|could|will) (?:be (?:{HOLDS})|seem|appear)"
    rf"|(?:is|has been|was){MANNER}* (?:{HOLDS}|tempting to \w+)) that "
    r"|(?:an?|one|another|the|this) (?:[\w-]+ ){0,2}(?P<noun>objection|worry|criticism|complaint)"
    r"(?: (?:to|against|about|of) [^,:]{1,50}?)? "
    r"(?:(?:is|says|holds) that |(?:is this|runs as follows): )"
    r"|(?P<label>objection(?: \d)?): ",
    re.I,
)
REPORTED = re.compile(
    rf"{SETTING}{SPEAKER}{ASIDE}(?P<how>{TENSE} (?:{HOLDS}))"
    rf"(?:(?:{INSERT}|(?P<place>{PLACE}))?(?: that,? |[:,] (?=[“\"]))|(?:{INSERT})?(?P<bare> ))"
)
DATED = re.compile(r"\b[Ii]n (\d{4})\b(?!-)")
VIEW_OF = re.compile(
    rf"(?:[Aa]ccording to|For) {SPEAKER}, "
    rf"|(?:On|In) (?P<owner>{NAME})[’']s? (?:view|account|theory), "
    rf"|(?P<holder>{NAME})[’']s? (?:view|claim|thesis|position|idea) (?:is|was) that "
    r"|(?P<same>(?:On|According to) (?:this|that|his|her|their) \w+"
    r"|(?:In|From|Within|Under) this (?:view|perspective|approach|theory|account)), "
)
INTERPOSED = re.compile(
    rf", (?:(?:or )?so )?(?:{SPEAKER}(?P<how>{TENSE} (?:{HOLDS}))"
    rf"|(?:according to|{HOLDS}) (?P<owner>{NAME})"
    r"|(?P<own>I (?:think|believe|submit|suggest|(?:will |shall )?argue))"
    r"|(?P<objection>the objection (?:goes|runs|continues)))(?:,|(?=\.?$))"
)


def unframed(words: str) -> Said:
    """Takes off the words that say whose a statement is: "I argue that", "Hume holds that"."""
    if frame := THESIS.match(words):
        return Said(words[frame.end() :], AUTHOR, is_thesis=True)
    if frame := OWN.match(words) or ENDORSED.match(words):
        rest = words[frame.end() :]
        if frame[0].endswith(" that ") or is_clause(rest):
            inner = unframed(rest)
            return inner if inner.speaker else Said(inner.words, AUTHOR)
    if frame := SUPPOSED.match(words):
        return Said(words[frame.end() :], SUPPOSITION)
    if frame := IMPERSONAL.match(words):
        objects = any(frame.groups()) or "object" in frame[0]
        return Said(words[frame.end() :], OBJECTOR if objects else UNNAMED)
    return _reported(words) or _interposed(words) or Said(words)


def _reported(words: str) -> Said | None:
    if (frame := REPORTED.match(words)) and (speaker := _speaker(frame["who"], frame["how"])):
        rest = words[frame.end() :]
        # With no "that", only a verb of belief or speech is sure to introduce a statement.
        takes_clause = NEEDS_NO_THAT.search(frame["how"])
        opening = tokens(rest)[:5]
        is_statement = is_clause(" ".join(opening)) and opening[0] not in NO_STATEMENT
        # In "believed in the God that made us", what follows only describes.
        describes = frame["place"] and is_predicate(rest)
        if not describes and (not frame["bare"] or (takes_clause and is_statement)):
            dated = DATED.search(frame[0])
            return Said(rest, speaker, when=f"in {dated[1]}" if dated else "")
    if frame := VIEW_OF.match(words):
        who = frame["who"] or frame["owner"] or frame["holder"]
        if speaker := SAME_VIEW if frame["same"] else _speaker(who, ""):
            return Said(words[frame.end() :], speaker)
    return None


def _interposed(words: str) -> Said | None:
    if not (frame := INTERPOSED.search(words)):
        return None
    rest = words[: frame.start()] + words[frame.end() :]
    if frame["own"]:
        return Said(rest, AUTHOR, is_thesis="argue" in frame["own"])
    if frame["objection"]:
        return Said(rest, OBJECTOR)
    speaker = _speaker(frame["who"] or frame["owner"], frame["how"] or "")
    is_endorsed = frame[0].startswith(", as ")
    return Said(rest, speaker) if speaker and not is_endorsed else None


def _speaker(who: str, how: str) -> str | None:
    if re.match(r"(?:no|few|not|if|when|while|although|whether|as)\b", who, re.I):
        return None
    is_anyone = re.fullmatch(rf"{ANYONE}|.*\b(?:critic|opponent|objector|reader)s?", who, re.I)
    if is_anyone and OBJECTS.search(how):
        return OBJECTOR
    if who.lower() in {"one", "you"}:
        return None
    if re.fullmatch(rf"he|she|they|{ANYONE}|{SCHOOL}", who, re.I):
        return who if re.match(r"Kantian|Humean|Stoic|Christian|Marxi|Buddhi", who) else who.lower()
    if re.match(r"(?:The|An?|Some|Many|Most|Other|Several|Our|My) ", who):
        who = who[0].lower() + who[1:]
    return None if NOT_A_NAME.match(who) else re.sub(f"^{EPITHET}(?=[A-Z])", "", who)
