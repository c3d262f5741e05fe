"""The rate in what a transporter said. A missed rate costs a question; a wrong one, a truck."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from ori.language.hinglish.figures import Figure, figures
from ori.language.hinglish.words import Word, meanings, normalise
from ori.language.words import MONTHS, phrases

_CONTEXT = 6  # words on each side of a figure


class Role(StrEnum):
    RATE = "rate"
    MEASURE = "measure"  # a weight, distance, time, length, count or label
    ADVANCE = "advance"
    CHARGE = "charge"  # a toll, detention or the like
    REFUSED = "refused"  # "chalis hazaar mein nahi hoga"
    CHANGE = "change"  # "do hazaar aur badhao"
    RIVAL = "rival"  # somebody else's price, or another day's
    OTHER_BASIS = "other_basis"  # by the kilometre or the quintal, both ways or for two trucks
    PART = "part"  # of a sum: "chalis hazaar plus teen hazaar", "do kam pachaas hazaar"


class Basis(StrEnum):
    TRIP = "trip"
    TON = "ton"


class Doubt(StrEnum):
    RANGE = "range"
    RIVAL = "rival"
    UNCLEAR = "unclear"


class Rate(NamedTuple):
    rupees: int | None = None
    basis: Basis | None = None  # None if they did not say
    doubt: Doubt | None = None  # why figures were heard and no rate was


class Mention(NamedTuple):
    figure: Figure
    role: Role
    before: str
    after: str


_CHARGES = "(toll|gst|tax|detention|hamali|commission|diesel|unloading|baaki|nuksan|kharcha)"
_TERM = "(alag|shaamil|mila|milake|saath|ka saath|sab|bhi|nahi|ka bina|ka alag|aapka|mera)"
_NEGATIVE = "(nahi(?! to)|not|mushkil)"
_ASIDE = (
    "((rupaye|mein|par|to|ka|bhi|bhai|main|kaam|gaadi|ye|bilkul|possible|rate|per|ton"
    "|koi|kuch|mujhe|manzoor|parta|padta|diesel|kharcha) )*"
)
_AMOUNT = "(#|do|ek)( #)*"
_SEVERAL_TRIPS = "(aa(ne|o) ja(ne|o)|dono (trip|gaadi)|round trip|do gaadi)"
# A figure has the first role whose pattern fits "words before @ words after", within its clause.
_ROLES = (
    (
        Role.OTHER_BASIS,
        rf"""@ (rupaye )?(per|par) (km|quintal|piece|litre); @ rupaye (km|quintal|piece|litre)
        per (km|quintal|piece|litre) (ka )?(rate )?(rupaye )?@
        {_SEVERAL_TRIPS} (ka |mein )?(rate )?@; @ (rupaye )?{_SEVERAL_TRIPS}""",
    ),
    (
        Role.MEASURE,
        rf"""@ (ton(?! ka hisaab)|quintal|km|foot|litre|percent|piece|baje|am|pm|minute
        |ghanta|din|hafta|mahina|tareekh|baar|dollar|pin|number|{"|".join(MONTHS)})
        (number|pin|highway|dollar|wazan) (hai |ye )?@; (subah|shaam|raat|dopahar) (ko )?@$
        @ ka baad; call (mein |wapas )*at @; se @ (rupaye|paisa) (bhi )?kam nahi""",
    ),
    (
        Role.PART,
        rf"""@ (rupaye )?(plus|aur upar se) {_AMOUNT}(?! (#|percent|(rupaye )?(ka )?{_CHARGES}))
        @ (rupaye )?(mein|mein se) {_AMOUNT} (rupaye )?kam; (?<!se ){_AMOUNT} kam @
        @ (rupaye )?(load par|abhi) ~ (baaki|aur #)""",
    ),
    (
        Role.ADVANCE,
        """@ (rupaye )?(ka |to |in |as )?(advance|pehle)(?! (nahi|alag|# percent|#))
        (?<!percent )(?<!# )(?<!bina )advance (mein |ka |to |bas |of |ye )?(rupaye )?@""",
    ),
    (
        Role.CHARGE,
        rf"""@ (rupaye )?(ka |to |ka to |for )?{_CHARGES}(?! (tax |gst )?({_TERM}|aur {_CHARGES}|#))
        (?<!bina )(?<!saath )(?<!shaamil )(?<!plus ){_CHARGES} (ka |mein )?(to |hee )?(rupaye )?@
        @ (rupaye )?(per |har )?(din|ghanta); (per )?din ka (rupaye )?@; plus (rupaye )?@""",
    ),
    (
        Role.CHANGE,
        """@ (rupaye )?(aur |to )?(badha\\w*|upar|zyada|alag|off|kam kar\\w*|kam$|chhod\\w*)
        @ (rupaye )?aur( (do|de|kar\\w*|laga\\w*|chahiye|lagega|lunga)|$)""",
    ),
    (
        Role.REFUSED,
        rf"""@ {_ASIDE}({_NEGATIVE}|(bahut |thoda )?kam (hai|padega|pad|lag\w*)|bahut kam)
        @ {_ASIDE}(kaise|kaun|kahan|nuksan|kya hoga|(ho|kar|chal|ja) nahi)
        @ (rupaye )?(, )?(arre )?(sorry|bolne wala tha|arre nahi)
        @ ~ nahi (bola|kahan); @ (ye |will )(bahut kam|kam|not)
        not (\w+ )?(for |at |in )?(rupaye )?@; nahi (hoga|chalega|banega|jaega) @ mein$
        nahi (chahiye|manzoor) @$""",
    ),
    (
        Role.RIVAL,
        r"""(market|doosra|pichhla|party|koi aur|baaki piece|they|final time|(?<!main )ne) ~ @
        @ ~ (de raha|mil raha|chal raha|diya|liya|(?<!bola )(?<!kahan )tha)
        @ (rupaye )?(mein|par) gaya; (?<!main )@ (rupaye )?maang raha
        @ (rupaye )?(ka )?market; aap (said|to) @; @ (rupaye )?bol raha ho""",
    ),
)
_PATTERNS = [(role, phrases(table)) for role, table in _ROLES]
_STATED = phrases(
    r"""(rate|final) (hai |to |hoga |ye |bas )*@; kam se kam @; @ se (kam|neeche)
    @ (hee |to |tak |ka )?(lagega|lunga|padega|final|chalega|rate)
    @ (per ton|per trip|mein (kar\w*|ho|de|pakka|chal\w*|ja\w*))"""
)
# Set against an old price: "pichhli baar bees mein gaye the, ab bais hazaar".
_THEIR_OWN = phrases(
    r"(ab|aaj|ye baar|chalo|aapka liye) (to )?@(?!( \w+){0,4} (tha|raha|diya|liya))"
)
_RANGE = re.compile(r"(rupaye )?(, )?(se|to|yaa|shayad|-|per|_|aur)( le| leke| lekar)?( rupaye)?")
_OPEN_ENDED = phrases(
    "@ (rupaye )?se (upar|zyada)(?!( \\S+)? nahi); (upar|zyada than|beech) @; @ yaa ~ zyada"
)
_PER_TON = phrases(
    """@ (rupaye )?(hai |lagega )?(, )?((per|par|a|ek) ton|ton ka (hisaab|rate)); @ rupaye ton
    (per|ek) ton ~ @; (?<!# )ton ka (rate |hisaab se )?(rupaye )?@"""
)
_ANY_PER_TON = phrases("(per|par) ton; ton ka hisaab")
_PER_TRIP = phrases("(per|sab|ek) (trip|gaadi); trip ka; sab (rate |milake )?@; @ (rupaye )?sab")


def hear_rate(text: str) -> Rate:
    words = normalise(text)
    heard = [each for each in mentions(words) if each.role is not Role.MEASURE]
    all_known = all(word.meaning != "_" for word in words)
    money = [each for each in heard if _is_money(each, words, all_known=all_known)]
    quoted = [each for each in money if each.role is Role.RATE]
    if any(each.role is Role.RIVAL for each in money) and not any(map(_is_their_own, quoted)):
        return Rate(doubt=Doubt.RIVAL)
    if any(each.role is Role.PART for each in money):
        return Rate(doubt=Doubt.UNCLEAR)
    if not quoted:
        other_basis = any(each.role is Role.OTHER_BASIS for each in heard)
        return Rate(doubt=Doubt.UNCLEAR if other_basis else None)
    if _is_a_range(heard, quoted, words):
        return Rate(doubt=Doubt.RANGE)
    values = {each.figure.value for each in quoted}
    value = values.pop()
    if values:
        return Rate(doubt=Doubt.RIVAL)
    if not value or value.denominator > 1:
        return Rate(doubt=Doubt.UNCLEAR)
    return _with_basis(int(value), quoted[0].figure, words)


def mentions(words: Sequence[Word]) -> list[Mention]:
    """Each figure, and what the words around it make of it."""
    found: list[Mention] = []
    for figure in figures(words):
        before, after = _around(words, figure)
        before, after = re.split("[,.?]", before)[-1].strip(), re.split("[,.?]", after)[0].strip()
        clause = f"{before} @ {after}".strip()
        role = next((role for role, pattern in _PATTERNS if pattern.search(clause)), Role.RATE)
        if role is Role.RIVAL and found and _THEIR_OWN.search(clause):
            role = Role.RATE
        found.append(Mention(figure, role, before, after))
    return found


def _is_their_own(mention: Mention) -> bool:
    return bool(_THEIR_OWN.search(f"{mention.before} @ {mention.after}".strip()))


def _around(words: Sequence[Word], figure: Figure) -> tuple[str, str]:
    before = words[max(figure.start - _CONTEXT, 0) : figure.start]
    return meanings(before), meanings(words[figure.end : figure.end + _CONTEXT])


def _is_money(mention: Mention, words: Sequence[Word], *, all_known: bool) -> bool:
    """A number with no scale or currency needs the rest of the sentence to vouch for it."""
    figure, following = mention.figure, mention.after.partition(" ")[0]
    if figure.scaled or following == "rupaye" or mention.before.endswith("rupaye"):
        return True
    if all(word.may_be_a_number for word in words[figure.start : figure.end]):
        return len(words) == 1 and words[0].meaning in ("ek", "do", "saath", "tera")
    if (figure.value or 0) >= 10_000 and not (figure.value or 0) % 50:
        return True
    if (figure.value or 0) < 100 and following in ("_", "gaadi", "trip"):
        return False
    stated = _STATED.search(f"{mention.before} @ {mention.after}")
    is_a_year = 1900 < (figure.value or 0) < 2100 and bool(mention.before or mention.after)
    return bool(stated) or (all_known and not is_a_year)


def _is_a_range(heard: list[Mention], quoted: list[Mention], words: Sequence[Word]) -> bool:
    offered = set(quoted)
    for low, high in pairwise(heard):
        between = meanings(words[low.figure.end : high.figure.start])
        both_prices = {low.role, high.role} <= {Role.RATE, Role.REFUSED, Role.CHANGE}
        if both_prices and offered & {low, high} and _RANGE.fullmatch(between):
            return True
    return any(_OPEN_ENDED.search(f"{each.before} @ {each.after}") for each in quoted)


def _with_basis(rupees: int, figure: Figure, words: Sequence[Word]) -> Rate:
    context = " @ ".join(_around(words, figure)).replace("per ton nahi", "")
    if _PER_TON.search(context):
        return Rate(rupees, Basis.TON)
    if _PER_TRIP.search(context):
        return Rate(rupees, Basis.TRIP)
    return Rate(rupees, Basis.TON if _ANY_PER_TON.search(meanings(words)) else None)
