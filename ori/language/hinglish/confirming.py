"""The ways to say yes to a read-back. "Rate theek karo" has a yes's words, and is not one."""

from ori.language.hinglish.words import MARKS
from ori.language.words import phrases

_YES = """haan; bilkul; sahi (baat hai|(suna|bola)( ne)?); ho jaega; ji( ji| bhai)*$
    ((ye|wo|it|rate|sab) ){0,3}(theek|sahi|pakka|manzoor|final|booked)( hai| samjho| samajho)?
    (ye |wo |it |rate )?(chalega|works)"""
_BESIDE_A_YES = """ji; bhai; arre; achha; hmm; thanks( aap)?; please; dekho; suno; chalo; to; phir
    bas; mujhe; i; good; (ye|wo)( rate)?( hai)?; itna (hai|mein); kar (do|lo); karo
    (rupaye )?#( (#|ek|do))*( rupaye)?( per ton)?( per trip)?( mein| par)?
    gaadi (bhej|laga) (dunga|deta hai); (?<!pakka )kar (dunga|deta hai)"""
_A_YES, _ALLOWED = phrases(_YES), phrases(f"{_YES}; {_BESIDE_A_YES}")
# "Achha ji" is "I see", "rate final karo" is a demand, and "wo to theek hai" has more to come.
_NO_ANSWER = phrases(
    r"""^(achha|hmm)( (achha|hmm|ji|bhai))*$; ^rate (pakka|final) kar\w*
    wo to; (to|arre|dekho|suno)$"""
)


def confirms(meanings: str) -> bool:
    said = " ".join(word for word in meanings.split() if word not in MARKS)
    has_only_a_yes = _A_YES.search(said) and not _ALLOWED.sub("", said).strip()
    return bool(has_only_a_yes) and not _NO_ANSWER.search(said)
