"""Number words as they are typed and as recognisers write them, matched by sound."""

import re
from collections import defaultdict

from rapidfuzz.distance import Levenshtein

from ori.language import hindi_numbers, numbers

_ENGLISH_IN_DEVANAGARI = """
वन/1 टू/2 थ्री/3 फोर/4 फाइव/5 सिक्स/6 सेवन/7 सेवेन/7 एट/8 नाइन/9 टेन/10 इलेवन/11 ट्वेल्व/12 थर्टीन/13
फोर्टीन/14 फिफ्टीन/15 सिक्सटीन/16 सेवनटीन/17 सेवेंटीन/17 एटीन/18 नाइनटीन/19 ट्वेंटी/20 ट्वेन्टी/20
थर्टी/30 फोर्टी/40 फॉर्टी/40 फिफ्टी/50 सिक्सटी/60 सेवनटी/70 सेवेंटी/70 एटी/80 नाइनटी/90 नाइंटी/90
"""
ENGLISH = (
    numbers.SMALL
    | numbers.TENS
    | {word: int(value) for word, value in re.findall(r"(\S+)/(\d+)", _ENGLISH_IN_DEVANAGARI)}
)
SCALES = (
    numbers.SCALES
    | hindi_numbers.SCALES
    | {
        word: scale
        for scale, row in {
            100: "sou sao soo sow हंड्रेड हन्ड्रेड",
            10**3: "hzar hzaar hjar hjaar hazaarr hajjar hazzaar thousands थाउजेंड थाउजंड "
            "थाउसेंड थाउजैंड हजर हज्जार हाजार अजार हसार हझार",
            10**5: "lak laak laakhs lkh lack lacks लाक लख लैक",
            10**6: "millions मिलियन",
            10**7: "cr caror karore karodh karoad karoor करोर क्रोड करोढ कडोर",
            10**9: "arab बिलियन",
        }.items()
        for word in row.split()
    }
)

_LETTERS = dict(
    zip(
        "अआइईउऊएऐओऔािीुूेैोौॉंकखगघचछजझटठडढणतथदधनपफबभमयरलवशषसह",
        "aaiiuueeooaiiuueeooonkkggccjjttddnttddnppbbmyrlvsssh",
        strict=True,
    )
)
_SAME_SOUND = (
    *(
        ("ee[ei]", "ei"),
        ("iy?(?=nt)", "i"),
        ("ein", "en"),
        ("ee", "i"),
        ("oo", "u"),
        ("ah$", "a"),
        ("h", ""),
        ("[wb]", "v"),
        ("z", "j"),
    ),
    *((r"(.)\1+", r"\1"), ("a[ie]|ay(?![aie])|ey$", "e"), ("[ao]u", "o"), ("i[ya]+", "ya")),
    *(("^e", "i"), ("(?<=[aeiou])[nm](?=[cdst])", ""), ("(?<=.)a(?=.)", "")),
)


def sound(word: str) -> str:
    """A skeleton that both scripts share: "पैंतालीस", "paintaalees" and "petalis" are "petlis"."""
    if not word.isascii():
        word = "".join(_LETTERS.get(char, "") for char in re.sub("ह$", "ा", word))
    for written, spoken in _SAME_SOUND:
        word = re.sub(written, spoken, word)
    return word


def _values_by_sound() -> dict[str, set[int]]:
    values = defaultdict(set)
    for word, value in hindi_numbers.NUMBERS.items():
        values[sound(word)].add(value)
    return dict(values)


_BY_SOUND = _values_by_sound()
_SOUNDS = [*_BY_SOUND, *map(sound, SCALES)]


def by_sound(word: str) -> int | None:
    """The number an unlisted spelling sounds like, unless it sounds like two."""
    values = _BY_SOUND.get(sound(word), set())
    return min(values) if len(values) == 1 else None


def resembles_a_number(word: str) -> bool:
    """Whether this may be a garbled number word, so that the amount beside it is incomplete."""
    heard = sound(word)
    return any(Levenshtein.distance(heard, each) <= len(heard) // 3 for each in _SOUNDS)
