"""A person's name, said or spelled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from rapidfuzz import fuzz

from ori.language.emails import find_email
from ori.language.lexicon import (
    is_given_name,
    is_name,
    is_ordinary,
    is_surname,
    is_usual_given_name,
)
from ori.language.names.boundaries import Run, run_at
from ori.language.names.spellings import (
    closest,
    respelled,
    run_together,
    spellings_in,
    with_hints_applied,
)
from ori.language.places.districts import known_place
from ori.language.words import STREET_TYPES

# Nobody gives a name among more cues than this, and it bounds the work on any text.
_MOST_TRIES = 12

_TITLE = (
    r"(?P<title>(?:mr|mrs|ms|miss|mister|missus|dr|doctor|prof|professor|officer|inspector|"
    r"constable|sergeant|sgt|detective|lieutenant|captain|colonel|reverend|rev|pastor|rabbi|"
    r"father|nurse|judge)\.?\s+)?"
)
_FILLER = r"(?:(?:uh|um|er|actually|just)\b,?\s+){0,3}"
_DECLARED = re.compile(
    r"(?:\b(?P<whose>her|his|their|(?!it's|that's)\w+'s|company|business|street)\s+(?:\w+\s+)?)?"
    r"(?:\b(?:(?P<part>first|given|last|family|sur)\s?)?name"
    r"(?:'?s|\s+is|,?\s+it's|\s+should\s+be|\s+would\s+be|\s+was|:|(?(part),?|(?!)))\s+"
    r"|\b(?:put\s+(?:it|me|that)\s+(?:down\s+)?(?:under|as)|(?:under|in|by)\s+the\s+name(?:\s+of)?)\s+)"
    rf"{_FILLER}(?:spel(?:led|t)\s+)?{_TITLE}",
    re.I,
)
_RELATIVE = (
    r"(?:my|our)\s+(?:husband|wife|partner|spouse|fianc[eé]e?|(?:boy|girl)?friend|son|daughter|"
    r"mother|father|mom|mum|dad|sister|brother|roommate|tenant|landlord|boss)(?:-in-law)?"
)
# "Put it under my husband, Paulo Mendes" gives the booking to someone else.
_HANDED_OVER = re.compile(
    r"(?P<denied>(?:n't|\bnot|\bdont|\bnever)\s+(?:\w+\s+){0,3})?"
    r"\b(?:(?:put|book|make|have)\s+(?:it|that|this|the\s+\w+)\s+(?:down\s+)?"
    rf"(?:under(?:\s+{_RELATIVE})?|in\s+{_RELATIVE}(?='?s\s+name))"
    rf"|(?:use|under)\s+{_RELATIVE}(?='?s\s+name)|change\s+the\s+name\s+to)"
    r"(?:'?s\s+name)?(?:,?\s+(?:instead|please))?[\s,.:?—-]+"
    rf"(?:(?:it's|that's|s?he's|(?:his|her)\s+name(?:'s|\s+is))\s+)?{_FILLER}{_TITLE}",
    re.I,
)
_DECLARED_AFTER = re.compile(
    r"\s+is\s+(?:my|the)\s+(?:(?P<part>first|given|last|family|sur)\s?|full\s)?name\b", re.I
)
_INTRODUCED = re.compile(
    r"\b(?P<cue>this\s+is|i'?m|i\s+am|it'?s|it\s+is|call\s+me|mine's|mine\s+is|i\s+go\s+by|"
    r"(?<!\w\s)myself|"
    rf"you're\s+(?:speaking|talking)\s+(?:with|to))\s+(?:called\s+|named\s+|known\s+as\s+)?"
    rf"{_FILLER}{_TITLE}",
    re.I,
)
_GREETED = re.compile(r"\b(?:hi|hey|hello|hiya|morning|afternoon|yeah)\b(?:\W+\w+)?\W*$", re.I)
_SIGNS_OFF = re.compile(r"\s+(?:here|speaking|calling)\b", re.I)
_SAYS_FROM_WHERE = re.compile(r",?\s+(?:from|over\s+at|here|again|calling)\b", re.I)
_LEAD_IN = re.compile(
    r"(?:(?:oh|uh|um|er|ah|well|so|ok|okay|sure|yes|yeah|yep|no|nope|sorry|hi|hey|hello|right|just|"
    r"actually|of\s+course|certainly|absolutely|that's|that\s+(?:is|would\s+be)|that'd\s+be|under|"
    rf"myself|for|and|name|good\s+(?:morning|afternoon|evening))(?![\w'-])[\s,.!:]*){{0,8}}"
    rf"{_TITLE}",
    re.I,
)
_BEFORE_A_SPELLING = re.compile(r"^.{0,30}?\b(?:name is|it's|it is|that's|spel(?:led|t))\s+", re.I)
_BOOKED = re.compile(r"\b(?:under|for|as|by|name|named|is|be)\s+$", re.I)
_ABOUT_ANOTHER = re.compile(
    r"(?:\d|\b(?:with|see|seeing|at|in|on|from|to|near|the|dr|doctor|not|she's|he's|"
    r"(?:he|she|(?:my|our)\s+(?!booking|reservation|appointment|table)\w+)(?:\s+is)?)\.?),?\s+$",
    re.I,
)
_NOT = re.compile(r"(?:, ?)?\bnot\s+[A-Z][\w'-]*(?:\s+[A-Z][\w'-]*)?")
_REPAIR = re.compile(r"\b(?:sorry|i\s+mean|no\s+wait)\b", re.I)
_OBJECTS = re.compile(r"\b(?:no|not|sorry|actually)\b", re.I)
# In lower case these are surnames only at the end of an answer that is a name and no more.
_EVERYDAY_SURNAME = re.compile(
    r"(?!(?:mark|bill|will|may|drew)\b)(?P<given>[^\W\d_]+) "
    r"(?:monday|friday|sunday|close|good|still|fine|quick|kitchen|home|back|last|speak)"
    r"(?=$|[,.!]| please$)",
    re.I,
)
_WORD_START = re.compile(r"(?<![\w'.@<>-])(?=[^\W\d_])")


@dataclass(frozen=True)
class NameMention:
    name: str
    rest: str
    spelled: str = ""


def find_name(text: str, *, asked: bool = False, known: str = "") -> NameMention | None:
    """The name in `text`. `known` is the name so far, which a spelling or a part amends."""
    text = " ".join(text.replace("’", "'").replace("\0", "").split())
    if email := find_email(text):
        text = f"{email.rest}, {email.email}"
    if asked and (letters := _only_a_spelling(text)):
        spellings, text = [letters], ""
    else:
        spellings, text = spellings_in(with_hints_applied(text) if asked or known else text)
    text = _with_a_surname_written(text) if asked else text
    objects = bool(_OBJECTS.search(text))
    said = _said_name(_NOT.sub("", text), asked=asked, known=known, objects=objects)
    name, rest = (said.name, said.rest) if said else (known, text)
    for letters in spellings:
        name = respelled(name, letters, may_add=asked and (said is None or " " not in name))
    if said is None and (not spellings or not name):
        return None
    if said is None and name == known and not closest(known, spellings[0])[1]:
        return None
    return NameMention(name, rest, spelled=spellings[-1].upper() if spellings else "")


def _only_a_spelling(text: str) -> str:
    if len(text) > 150:
        return ""
    answer = _BEFORE_A_SPELLING.sub("", text)
    # "So" may be a lead-in or the start of Sophie, so only one set off or unmistakable is dropped.
    return run_together(re.sub(r"(?i)^(?:(?:yes|yeah|sure|okay|ok)\b,? |\w\w+, )+", "", answer))


def _with_a_surname_written(text: str) -> str:
    """Gives "winston friday" the capitals that tell a surname from a day."""
    cue = _DECLARED.search(text) or _INTRODUCED.search(text)
    pair = _EVERYDAY_SURNAME.match(text, cue.end() if cue else _after_lead_in(text, 0))
    given = pair["given"] if pair else ""
    if pair and (is_usual_given_name(given) or (is_given_name(given) and not is_ordinary(given))):
        return f"{text[: pair.start()]}{pair[0].title()}{text[pair.end() :]}"
    return text


def _said_name(text: str, *, asked: bool, known: str, objects: bool) -> NameMention | None:
    if found := _handed_over(text) or _declared(text, known, own=True) or _signed(text):
        return found
    for cue, run, start in _candidates(text):
        stands_alone = run.ends_clause and run.could_be_a_name
        name = ""
        if asked and _answers(run, is_cued=cue is not None):
            name = run.name
        elif known and stands_alone and (cue or objects):
            name = _amended(known, run.name)
        elif not known and cue and _introduces(cue, run):
            name = run.name
        if name:
            return _mention(name, text, start, run.end)
    if asked or known:
        found = _declared(text, known, own=False)
        if found and (asked or _amended(known, found.name)):
            return found
    return _within_a_sentence(text) if asked else None


def _handed_over(text: str) -> NameMention | None:
    for cue in islice(_HANDED_OVER.finditer(text), _MOST_TRIES):
        run = None if cue["denied"] else _whole_name(text, cue.end())
        if run is None or run.is_a_subject:
            continue
        is_written = run.is_written and run.could_be_a_name and len(run.words) > 1
        if _is_full(run) or (run.ends_clause and (is_written or run.is_clearly_a_name)):
            return _mention(run.name, text, cue.start(), run.end)
    return None


def _declared(text: str, known: str, *, own: bool) -> NameMention | None:
    """A name that is called one, whole or in parts. `own` leaves out "her name is"."""
    name, spans = known, list[tuple[int, int]]()
    for run, start, end, part in sorted(_declarations(text, own=own), key=lambda each: each[1]):
        if not spans or start >= spans[-1][1]:
            if part and not name and (before := _opening(text[:start])) and _answers(before):
                name = before.name if part.lower() not in ("first", "given") else ""
            is_first = (part or "").lower() in ("first", "given")
            # "Surname Stone, first name Helen": the one word so far is not a first name to replace.
            surname_only = spans and is_first and " " not in name
            name = f"{run.name} {name}" if surname_only else _with_part(name, run.name, part)
            spans.append((start, end))
    for start, end in reversed(spans):
        text = f"{text[:start]},{text[end:]}"
    return NameMention(name, text) if spans else None


def _declarations(text: str, *, own: bool) -> Iterator[tuple[Run, int, int, str | None]]:
    afters = list(islice(_DECLARED_AFTER.finditer(text), _MOST_TRIES))
    for match in afters:
        starts = _WORD_START.finditer(text, max(match.start() - 60, 0), match.start())
        for start in (each.start() for each in starts):
            run = run_at(text[: match.start()], start)
            if run and run.end == match.start() and run.could_be_a_name:
                yield run, start, match.end(), match["part"]
                break
    for match in islice(_DECLARED.finditer(text), _MOST_TRIES):
        whose = (match["whose"] or "").lower()
        if whose and (own or whose in ("company", "business", "street")):
            continue
        run = _whole_name(text, match.end())
        if run and (run.could_be_a_name or run.is_written or run.ends_clause):
            yield run, match.start(), run.end, match["part"]


def _signed(text: str) -> NameMention | None:
    """As in "Omar Haddad here"."""
    for clause in islice(re.finditer(r"^|[,.!] ", text), _MOST_TRIES):
        start = _after_lead_in(text, clause.end())
        run = run_at(text, start)
        sign = run and _SIGNS_OFF.match(text, run.end)
        if run and sign and (run.is_clearly_a_name or (run.is_written and run.could_be_a_name)):
            return NameMention(run.name, f"{text[:start]} {text[sign.end() :]}")
    return None


def _candidates(text: str) -> Iterator[tuple[re.Match[str] | None, Run, int]]:
    """Each run after a cue or at the start of an answer, and where its words begin."""
    starts = [0, *(match.end() for match in islice(_REPAIR.finditer(text), _MOST_TRIES))]
    bare = [(_whole_name(text, at), at) for at in (_after_lead_in(text, s) for s in starts[::-1])]
    # In "Dana Whitfield, it's Leslieville" the answer comes first.
    yield from ((None, run, at) for run, at in bare[:1] if run and _is_full(run))
    for cue in islice(_INTRODUCED.finditer(text), _MOST_TRIES):
        if run := _whole_name(text, cue.end()):
            yield cue, run, cue.start()
    yield from ((None, run, at) for run, at in bare if run)


def _whole_name(text: str, start: int) -> Run | None:
    """The run at `start`, with a surname that comes after a pause or after a partner's name."""
    run = run_at(text, start)
    link = run and len(run.words) == 1 and re.match(r"[,.] | (?:and|&) ", run.after)
    more = run and link and run_at(text, run.end + link.end())
    if not (run and link and more and more.ends_clause) or known_place(more.name):
        return run
    first, second = run.words[0], more.words[0]
    if link[0][0] == " ":
        shared = len(more.words) > 1 and is_given_name(second)
        return replace(more, words=(first, *more.words[1:])) if shared else run
    if len(more.words) > 1:
        repeats = any(word.lower().startswith(first.lower()) for word in more.words)
        return more if repeats else run
    if is_usual_given_name(second) and not is_given_name(first) and not is_ordinary(first):
        return replace(more, words=(second, first))
    goes_on = is_surname(second) and not is_ordinary(second) and second.lower() != first.lower()
    return replace(more, words=(first, second)) if goes_on and is_given_name(first) else run


def _within_a_sentence(text: str) -> NameMention | None:
    """Asked for, a full name counts wherever it stands: "I think it's booked for Ana Ruiz"."""
    # A recogniser hears a breath or a click before the answer as a small word.
    stray = re.match(r"(?i)(?:the|a|an|to|i|in|it) ", text)
    run = run_at(text, stray.end()) if stray else None
    if run and _is_full(run) and is_usual_given_name(run.words[0]) and not run.after.strip("."):
        return _mention(run.name, text, 0, run.end)
    skip_to = 0
    for start in (match.start() for match in islice(_WORD_START.finditer(text), 60)):
        if start < skip_to or not (run := run_at(text, start)):
            continue
        before = text[max(start - 40, 0) : start]
        booked = bool(_BOOKED.search(before))
        written = run.is_written and run.could_be_a_name
        if len(run.words) == 1:
            found = before.lower().endswith("under ") and written and run.ends_clause
        else:
            unusual = not all(map(is_ordinary, run.words))
            clear = run.is_clearly_a_name and (written or (booked and unusual))
            found = clear or (
                written and unusual and (booked or not any(map(is_ordinary, run.words)))
            )
        is_place = run.words[-1].lower() in STREET_TYPES - {"lane"} or known_place(run.name)
        if found and not (is_place or run.is_a_subject or _ABOUT_ANOTHER.search(before)):
            return _mention(run.name, text, start, run.end)
        skip_to = run.end if found else 0
    return None


def _answers(run: Run, *, is_cued: bool = False) -> bool:
    """Whether these words, at the start of an answer or after "it's", are the name asked for."""
    is_a_place = len(run.words) > 1 and known_place(run.name) and is_ordinary(run.words[0])
    if (
        run.is_a_subject
        or (is_a_place and not is_usual_given_name(run.words[0]))
        or not run.could_be_a_name
    ):
        return False
    if _is_full(run) or (run.ends_clause and run.ends_answer):
        return True
    # Any odd word may open a casual text, so one with other talk after it needs more.
    if run.ends_clause:
        first = run.words[0]
        is_written = run.is_written and (len(run.words) > 1 or is_cued)
        return (
            is_written or is_usual_given_name(first) or (is_name(first) and not is_ordinary(first))
        )
    return (
        run.opens_another
        and is_given_name(run.words[0])
        and (run.is_clearly_a_name or is_usual_given_name(run.words[0]))
    )


def _introduces(cue: re.Match[str], run: Run) -> bool:
    """Unasked, "I'm Dana" is a name and "I'm freezing" is not."""
    if not run.could_be_a_name or (known_place(run.name) and not is_given_name(run.words[0])):
        return False
    said, first = cue["cue"].lower(), run.words[0]
    if said.startswith("mine") and not _is_full(run):
        return False
    if _is_full(run) or (cue["title"] and not said.startswith("it")):
        return True
    pauses = run.ends_clause or run.opens_another
    if run.is_written:
        return is_name(first) or not said.startswith("it") or len(run.words) > 1
    if len(run.words) > 1:
        return said.startswith("this") and pauses and not any(map(is_ordinary, run.words))
    from_where = _SAYS_FROM_WHERE.match(run.after)
    is_listed = run.is_clearly_a_name or (is_usual_given_name(first) and pauses)
    if not (is_listed or (from_where and not is_ordinary(first))):
        return False
    # "It's rusty" is about the water, unless it is how the caller says hello.
    greeted = _GREETED.search(cue.string[max(cue.start() - 30, 0) : cue.start()])
    return not said.startswith("it") or bool(greeted or from_where)


def _is_full(run: Run) -> bool:
    return len(run.words) > 1 and run.is_clearly_a_name


def _opening(text: str) -> Run | None:
    cue = _INTRODUCED.search(text)
    return run_at(text, cue.end() if cue else _after_lead_in(text, 0))


def _after_lead_in(text: str, start: int) -> int:
    while text[start : start + 1] in (" ", ",", ".", '"'):
        start += 1
    lead_in = _LEAD_IN.match(text, start)
    return lead_in.end() if lead_in else start


def _mention(name: str, text: str, start: int, end: int) -> NameMention:
    return NameMention(name, f"{text[:start]},{text[end:]}")


def _with_part(known: str, heard: str, part: str | None) -> str:
    words = known.split()
    if part is None or not words or (" " in heard and words[0] in heard.split()):
        return heard
    if part.lower() in ("first", "given"):
        return " ".join([heard, *words[1:]])
    return " ".join([*(words[:-1] or words), heard])


def _amended(known: str, heard: str) -> str:
    """`known` put right by a name that sounds like it, or "" if `heard` is some other word."""
    if " " in heard:
        shares_a_word = set(heard.casefold().split()) & set(known.casefold().split())
        return heard if shares_a_word or fuzz.ratio(heard, known) >= 60 else ""
    index, is_close = closest(known, heard)
    words = known.split()
    return " ".join([*words[:index], heard, *words[index + 1 :]]) if is_close else ""
