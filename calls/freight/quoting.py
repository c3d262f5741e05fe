"""Whether an amount is put as their rate, or only comes up in what they say."""

import re

from rapidfuzz.distance import Levenshtein

from calls.freight.state import Load
from ori.language.hinglish.figures import at
from ori.language.hinglish.numerals import sound
from ori.language.hinglish.rates import Mention, Role, mentions
from ori.language.hinglish.words import Word, normalise
from ori.language.words import phrases, vocabulary

# No list could hold everything else that costs money, so this lists how a rate is quoted.
_QUOTING = vocabulary(
    """# ek do - haan ji hmm theek sahi bilkul pakka final bhai arre please thanks sorry achha dekho
    suno chalo hai hoga ho main mujhe mera aap aapka ye wo itna ka ko se mein tak to bhi hee aur
    liye saath bas sab kam lagbhag rupaye rate paisa per hisaab ton foot km trip gaadi route de
    dunga lo le lunga karo kar karunga deta leta lagega lag laga lagao lagta padega banega banta
    chalega chal chalunga jaega jaunga rahega rehega rakho rakh chahiye bola bol raha kahan tha
    lagunga padunga banunga rahunga samjho maang minimum neeche khaali available mil milega phir ab
    lekin toll gst tax alag plus shaamil mila milake bina advance percent cash i we it the a are
    will would be can for of in at make give need want say said
    bhej baat badha dila dilva"""
)
_LEADS_UP = phrases(
    r"(rate|final|minimum|kam se kam|(can|will) (do|take))( (hai|to|hoga|ye|bas|rupaye))*$"
)
_FOLLOWS = phrases(
    r"""^(rupaye )?(per ton |per trip )?(hee |to |tak |sab )?(lagega|lagunga|lunga|padega|final
    |chalega|chahiye|hoga|rahega|de do|do|doge|dunga|kar do|per ton|per trip|rate|nahi to|plus
    |(aur )?(toll|gst|advance)|(se|ka) (\S+ ){0,3}(kam|neeche|zyada)( \S+)?
    |mein (kar\w*|ho jaega|pakka|final))(?! nahi)"""
)
_NOT_THIS_TRIP = phrases("# gaadi (ka |mein )?@; @ mein # foot; _ ka rate @; @ (to )?mera hee")
_EARLIER_CLAUSE = re.compile(r".*\b(hai|nahi|no|lekin|par|to|\w+ega|hoga)\b")
_OPENING_NO = re.compile(r"^((haan|ji|arre|achha|dekho|hmm|bhai|nahi|no|not|#)( |$))+")


def is_quoted(rupees: int, text: str, load: Load) -> bool:
    places = {sound(word.written) for word in normalise(f"{load.origin} {load.destination}")}
    words = [_as_a_place(word, places) for word in normalise(text)]
    return any(
        _is_framed(each) and (bool(each.after) or at(words, each.figure.end).meaning != "?")
        for each in mentions(words)
        if each.role is Role.RATE and each.figure.value == rupees
    )


def _as_a_place(word: Word, places: set[str]) -> Word:
    heard = sound(word.written)
    is_near = any(Levenshtein.distance(heard, each) <= len(each) // 4 for each in places)
    return word._replace(meaning="route") if word.meaning == "_" and is_near else word


def _is_framed(mention: Mention) -> bool:
    if _NOT_THIS_TRIP.search(f"{mention.before} @ {mention.after}"):
        return False
    before, after = _OPENING_NO.sub("", mention.before), mention.after
    if _FOLLOWS.search(after):
        before, after = _EARLIER_CLAUSE.sub("", before), ""
    if _LEADS_UP.search(before):
        return "nahi" not in after.split()
    return _QUOTING.issuperset(f"{before} {after}".split())
