"""A person's name, said or spelled."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from ori.language.proper import capitalised, could_be_proper

MAX_WORDS = 4

_TITLE = r"(?:(?:mr|mrs|ms|miss|dr|doctor)\.?\s+)?"
_DECLARED = re.compile(
    r"\b(?:(?P<part>first|last|family|sur)\s?)?name(?:'s|\s+is|\s+should\s+be|\s+was|:)\s+"
    rf"(?:actually\s+|spel(?:led|t)\s+)?{_TITLE}"
    rf"|\b(?:put\s+(?:it|me|that)\s+(?:down\s+)?(?:under|as)|under\s+the\s+name(?:\s+of)?)\s+{_TITLE}",
    re.I,
)
_INTRODUCED = re.compile(rf"\b(?:this\s+is|i'm|i\s+am|it's|it\s+is|call\s+me)\s+{_TITLE}", re.I)
_SIGNED = re.compile(r"(?:^|[,.!]\s+)(?P<name>(?:[A-Z][\w'-]+\s+){1,3})(?:here|speaking|calling)\b")
_LEAD_IN = re.compile(
    r"(?:(?:oh|uh|um|er|ah|well|so|ok|okay|sure|yes|yeah|yep|no|nope|sorry|hi|hello|right|just|"
    rf"actually|of\s+course|that's|that\s+would\s+be|under|for)\b[\s,.!]*)*{_TITLE}",
    re.I,
)
_NOT = re.compile(r"(?:,\s*)?\bnot\s+[A-Z][\w'-]*(?:\s+[A-Z][\w'-]*)?")
_REPAIR = re.compile(r"\b(?:sorry|i\s+mean|no\s+wait)\b", re.I)

_AS_IN = re.compile(r"\b([a-z])\s+(?:as\s+in|for|like)\s+\1\w+", re.I)
_DOUBLE = re.compile(r"\bdouble[\s-]+([a-z])\b", re.I)
_LETTERS = re.compile(r"(?<![\w'])[a-z](?:[\s,.-]+[a-z](?![\w'])){2,}|\b[a-z]-[a-z]\b(?!-)", re.I)


@dataclass(frozen=True)
class NameMention:
    name: str
    rest: str
    spelled: str = ""


def find_name(text: str, *, asked: bool = False, known: str = "") -> NameMention | None:
    """The name in `text`. `known` is the name so far, which a spelling or a part amends."""
    spellings, text = _spellings(text)
    objects = bool(re.search(r"(?i)\b(?:no|not|sorry|actually)\b", text))
    said = _said_name(_NOT.sub("", text), asked=asked, known=known, objects=objects)
    name, rest = (said.name, said.rest) if said else (known, text)
    for letters in spellings:
        name = _respelled(name, letters, may_add=asked and (said is None or " " not in name))
    if said is None and (not spellings or not name):
        return None
    if said is None and name == known and not _closest(known, spellings[0])[1]:
        return None
    return NameMention(name, rest, spelled=spellings[-1].upper() if spellings else "")


def _said_name(text: str, *, asked: bool, known: str, objects: bool) -> NameMention | None:
    found = None
    for match in _DECLARED.finditer(text):
        if words := _name_words(text[match.end() :]):
            name = _with_part(found.name if found else known, capitalised(words), match["part"])
            rest = found.rest if found else text
            found = NameMention(name, _without(rest, match[0], words))
    if found:
        return found
    if signed := _SIGNED.search(text):
        words = _name_words(signed["name"])
        if words == signed["name"].split():
            return NameMention(capitalised(words), text.replace(signed[0], " ", 1))
    cues = [(match[0], text[match.end() :]) for match in _INTRODUCED.finditer(text)]
    for clause in reversed(_REPAIR.split(text)):
        lead_in = _LEAD_IN.match(clause := clause.lstrip(" ,."))
        cues.append(("", clause[lead_in.end() if lead_in else 0 :]))
    for cue, after in cues:
        words = _name_words(after)
        if not words:
            continue
        name = capitalised(words)
        stands_alone = _ends_clause(after, words)
        if asked and stands_alone:
            return NameMention(name, _without(text, cue, words))
        if known and stands_alone and (cue or objects) and (amended := _amended(known, name)):
            return NameMention(amended, _without(text, cue, words))
        if not known and cue and _introduces(cue, words, stands_alone):
            return NameMention(name, _without(text, cue, words))
    return None


def _introduces(cue: str, words: list[str], stands_alone: bool) -> bool:
    """Unasked, "I'm Dana" is a name and "I'm freezing" is not: capitals tell them apart."""
    typed_in_full = cue.lower().startswith("this") and len(words) > 1 and stands_alone
    return typed_in_full or (words[0][0].isupper() and not words[0].isupper())


def _name_words(text: str) -> list[str]:
    words: list[str] = []
    for token in text.split(maxsplit=MAX_WORDS + 1)[: MAX_WORDS + 1]:
        word = token.rstrip(",.!?;:")
        if not (could_be_proper(word) or _is_short_surname(word, words)):
            break
        words.append(word)
        if token != word and not (len(word) == 1 and token.endswith(".")):
            break
    return words if len(words) <= MAX_WORDS and any(len(word) > 1 for word in words) else []


def _is_short_surname(word: str, before: list[str]) -> bool:
    """After a given name, a capital makes a surname of an everyday word: Grace Oh, Sam House."""
    return (
        len(before) == 1
        and before[0].istitle()
        and word.istitle()
        and word.isalpha()
        and (word != "I")
    )


def _ends_clause(text: str, words: list[str]) -> bool:
    after = text.partition(words[-1])[2]
    ending = r"\s*(?:$|[,.!;(-]|(?:and|at|with|from|that's|spelled|spelt|here|please|thanks)\b)"
    return bool(re.match(ending, after, re.I))


def _without(text: str, cue: str, words: list[str]) -> str:
    phrase = re.escape(cue) + r"[\s.]+".join(map(re.escape, words))
    return re.sub(phrase, ",", text, count=1)


def _with_part(known: str, heard: str, part: str | None) -> str:
    words = known.split()
    if part is None or not words:
        return heard
    if part.lower() == "first":
        return " ".join([heard, *words[1:]])
    return " ".join([*(words[:-1] or words), heard])


def _amended(known: str, heard: str) -> str:
    """`known` put right by a name that sounds like it, or "" if `heard` is some other word."""
    if " " in heard:
        shares_a_word = set(heard.casefold().split()) & set(known.casefold().split())
        return heard if shares_a_word or fuzz.ratio(heard, known) >= 60 else ""
    index, is_close = _closest(known, heard)
    words = known.split()
    return " ".join([*words[:index], heard, *words[index + 1 :]]) if is_close else ""


def _closest(name: str, word: str) -> tuple[int, bool]:
    scores = [fuzz.ratio(each.casefold(), word.casefold()) for each in name.split()]
    best = max(scores, default=0.0)
    return (scores.index(best) if scores else 0), best >= 55


def _spellings(text: str) -> tuple[list[str], str]:
    """Words spelled letter by letter, and the text without them."""
    text = _DOUBLE.sub(r"\1-\1", _AS_IN.sub(r"\1", text))
    words: list[str] = []
    for run in _LETTERS.findall(text):
        # "D-A-N-A L-E-E" and "D A N A, L E E" are two words; "D, A, N, A" is one.
        pieces = re.split(r"[\s,.]+" if "-" in run else r"[,.]\s*", run)
        letters = [re.sub(r"\W", "", piece) for piece in pieces]
        words += letters if all(len(each) > 1 for each in letters) else ["".join(letters)]
    # A spelling may interrupt the name: "Siobhan, S-I-O-B-H-A-N, Murphy".
    rest = re.sub(r"[,.]\s*(?:that's\s+)?\0[,.]?\s*(?=[A-Z][a-z])", " ", _LETTERS.sub("\0", text))
    return words, rest.replace("\0", ",")


def _respelled(name: str, letters: str, *, may_add: bool) -> str:
    words = name.split()
    spelled = letters.capitalize()
    if len(words) > 1 and fuzz.ratio("".join(words).casefold(), letters.casefold()) >= 85:
        return _split_like(words, letters)
    index, is_close = _closest(name, letters)
    if is_close:
        # Letters say nothing of capitals or apostrophes: O-B-R-I-E-N confirms O'Brien.
        if re.sub(r"\W", "", words[index]).casefold() != letters.casefold():
            words[index] = spelled
    elif may_add and len(words) < 2:
        words.append(spelled)
    elif may_add:
        words[index] = spelled
    return " ".join(words)


def _split_like(words: list[str], letters: str) -> str:
    """A whole name spelled without a pause, cut where it best matches the name as it was said."""
    first, last = words[0].casefold(), "".join(words[1:]).casefold()
    letters = letters.casefold()
    cut = max(
        range(1, len(letters)),
        key=lambda at: fuzz.ratio(letters[:at], first) + fuzz.ratio(letters[at:], last),
    )
    surname = words[1:] if letters[cut:] == last else [letters[cut:].capitalize()]
    return " ".join([letters[:cut].capitalize(), *surname])
