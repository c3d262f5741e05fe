"""The ways to say yes to a read-back. "Rate theek karo" has a yes's words, and is not one."""

from ori.language.hinglish.words import MARKS
from ori.language.words import phrases

_YES = """haan; bilkul; sahi (baat hai|(suna|bola)( ne)?); ho jaega; ji( ji| bhai)*$
    ((ye|wo|it|rate|sab) ){0,3}(theek|sahi|pakka|manzoor|final|booked)( hai| samjho| samajho)?
    (ye |wo |it |rate )?(chalega|works)"""
_BESIDE_A_YES = """ji; bhai; arre; achha; hmm; thanks( aap)?; please; dekho; suno; chalo; to; phir
    bas; mujhe; i; good; (ye|wo)( rate)?( hai)?; itna (hai|mein); kar (do|lo); karo
    (rupaye )?#( (#|ek|do))*( rupaye)?( per ton)?( per trip)?( mein| par)?
    (ye|wo)( hee| to)? (bola|kahan)( tha)? main
    gaadi (bhej|laga) (dunga|deta hai); (?<!pakka )kar (dunga|deta hai)"""
_A_YES, _ALLOWED = phrases(_YES), phrases(f"{_YES}; {_BESIDE_A_YES}")
# "Achha ji" is "I see", "rate final karo" is a demand, and "wo to theek hai" has more to come.
_NO_ANSWER = phrases(
    r"""^(achha|hmm)( (achha|hmm|ji|bhai))*$; ^rate (pakka|final) kar\w*
    (sahi|theek) karo; wo to; (to|arre|dekho|suno)$"""
)
_RESERVED = phrases(
    r"""lekin; agar; par; warna; shayad; lagbhag; baaki; tab; pehle; baad; thoda; zyada; alag
    plus; \?; kya; kitna; kab; kahan; kaun; kis; kyun; kaise; galat; cancel; shart; ruko; minute
    kal ~ (pakka|final|bata\w*); kal (pakka|final|bata\w*)
    toll; gst; tax; advance; payment; detention; hamali; diesel; (badal|badha|pooch|soch|dekh)\w*
    bas(?! (theek|pakka|final|itna|ye))(?= ); aur (\S+ )*(do|karo|chahiye|lo)"""
)


def is_unreserved(meanings: str) -> bool:
    """A yes with no condition, question or change in it. A classifier may still veto it."""
    said = " ".join(word for word in meanings.split() if word not in ",.-")
    has_a_yes = _A_YES.search(said) or "likh" in said.split()
    return bool(has_a_yes) and not (_RESERVED.search(said) or _NO_ANSWER.search(said))


def confirms(meanings: str) -> bool:
    said = " ".join(word for word in meanings.split() if word not in MARKS)
    has_only_a_yes = _A_YES.search(said) and not _ALLOWED.sub("", said).strip()
    return bool(has_only_a_yes) and not _NO_ANSWER.search(said)
