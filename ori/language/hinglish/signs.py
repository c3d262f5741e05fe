"""What a transporter's words can show, and the few signs that code reads for itself.

Those are yes and no, since only code's yes commits, and a floor under requests to stop calling.
The rest are learned, in `ori.dialogue.hinglish`. Patterns are over the lexicon's meanings."""

from enum import StrEnum

from ori.language.hinglish.words import MARKS, meanings, normalise
from ori.language.words import phrases, vocabulary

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


class Sign(StrEnum):
    DO_NOT_CALL = "do_not_call"
    LIKELY_OPT_OUT = "likely_opt_out"
    MAY_OPT_OUT = "may_opt_out"
    AGAINST_CALLS = "against_calls"  # a word for calls, near a word against them
    FOR_GOOD = "for_good"  # "never", "from now on" or "block", against something
    STOP = "stop"  # the answer to "Shall we stop?"
    VOICEMAIL = "voicemail"
    SCREENER = "screener"
    WRONG_NUMBER = "wrong_number"
    ABUSE = "abuse"
    NO_TRUCK = "no_truck"
    NOT_INTERESTED = "not_interested"
    DEFERS = "defers"
    CALL_LATER = "call_later"
    WANTS_PERSON = "wants_person"
    HOLD_ON = "hold_on"
    SAY_AGAIN = "say_again"
    ASKS_RATE = "asks_rate"
    ASKS_WHO = "asks_who"
    ASKS_ROUTE = "asks_route"
    ASKS_GOODS = "asks_goods"
    ASKS_WEIGHT = "asks_weight"
    ASKS_TRUCK = "asks_truck"
    ASKS_DATE = "asks_date"
    ASKS_PAYMENT = "asks_payment"
    ASKS_SOMETHING = "asks_something"
    TOO_LOW = "too_low"
    FIRM = "firm"
    AGREES = "agrees"  # perhaps with more to it
    YES = "yes"  # and nothing else
    CONFIRMS = "confirms"  # a yes that can only mean "that is the rate"
    UNRESERVED = "unreserved"  # a yes among other words, none of which holds anything back
    HESITATES = "hesitates"  # at a read-back
    DISPUTES = "disputes"  # a read-back
    BACKS_OUT = "backs_out"  # of a rate, with no figure named
    NO = "no"
    NOD = "nod"
    HAAN = "haan"  # which to "anything else?" means there is, where "theek hai" does not
    SAYS_MORE = "says_more"  # than a yes or a no
    FIGURE = "figure"  # of any kind
    REFUSES_A_FIGURE = "refuses_a_figure"
    CONDITION = "condition"


QUESTION_WORD = phrases("(kitna|kab|kahan|kaun|kis|kyun|kya)")
_AGAINST = r"(mat|nahi|not|no|band|shikayat|hata\w*|block|nikal\w*|mita\w*|kaat(o| do))"
_PATTERNS = {
    Sign.AGAINST_CALLS: phrases(
        rf"""(call|list|mera number)( \S+){{0,6}} {_AGAINST}(?! (laga|aaa|kara|tha))
        {_AGAINST} ~ (call|list|mera number); pareshan; (?<!tension )mat (karo|lagao|milao)"""
    ),
    Sign.FOR_GOOD: phrases(
        """(kabhi|aage se|dobara|roz) ~ (mat|sorry); (kabhi|aage se) ~ (baat|call) nahi; kabhi nahi$
        baat nahi ~ kabhi; (mujhe|number|aap) ~ block; ^block; opt out; alone; final call"""
    ),
    Sign.STOP: phrases("(?<!not )band(?! (mat|na|nahi|kyun)); ^(haan )?(ji )?mat karo"),
    Sign.ABUSE: phrases("gaali"),
    Sign.ASKS_SOMETHING: QUESTION_WORD,
    Sign.FIGURE: phrases("#"),
}
_PLAIN = vocabulary(
    """nahi no na koi kuch shart bas aur hai bhai ji theek thanks chahiye nothing else arre achha
    hmm haan dekho sorry bye ab abhi to milega hoga"""
)
_FILLERS = vocabulary("bhai arre hello please thanks to dekho suno achha hmm ji")
_NODS = _FILLERS | vocabulary("haan theek hai sahi bilkul bolo batao kaho")
_NO_TROUBLE = phrases(
    r"""(^(nahi |na |, )+)?(mujhe |ye )?(koi |kuch )?(problem|galti|galat|shak|kami) nahi( hai)?
    (^(nahi |na |, )+)?kuch (bhi )?(nahi badal\w*|badal\w* nahi)( hai)?
    koi baat nahi; no problem; kyun nahi"""
)
_AGREES = phrases(
    r"""haan; theek; sahi; bilkul; pakka; manzoor; chalega; (ho|mil|lag|chal) jaega; milega
    likh (lo|do); kar (do|dunga|lunga|deta|lo); (bhej|laga) (dunga|deta); available; khaali
    (works|good); gaadi (to )?hai; ^hai( \w+)?$; ^ji( ji| bhai)*$; chalo final"""
)
# A yes is only a yes in the company of these: any other word may be a condition or a doubt.
_AGREEABLE = _NODS | vocabulary(
    """pakka manzoor chalega chalo ho mil lag chal jaega milega kar karo do dunga lunga deta lo bhej
    laga available khaali works good gaadi ye wo it main mujhe mera paas aap aapka rate itna mein
    par final booked samjho samajho sab bas phir baat na i we have for kal aaj ka rupaye # bola
    suna ne ek per ton trip will a the liye hoga bye"""
)
_GO_ON = phrases("hello; bolo; batao; kaho")
_DENIES = phrases("nahi; no; not; galat; mat; ^na( na| ji| bhai)*$")


def hear_signs(text: str) -> frozenset[Sign]:
    whole = _NO_TROUBLE.sub("theek", meanings(normalise(text)))
    words = _without_leading_fillers(whole.split())
    said = " ".join(word for word in words if word not in MARKS)
    signs = {sign for sign, pattern in _PATTERNS.items() if pattern.search(said)}
    if _DENIES.search(said):
        signs.add(Sign.NO)
    elif _AGREES.search(said) and not (is_nod(text) and _GO_ON.search(whole)):
        signs.add(Sign.AGREES)
        if _AGREEABLE.issuperset(said.split()) and "?" not in words:
            signs.add(Sign.YES)
            if confirms(whole):
                signs.add(Sign.CONFIRMS)
        if is_unreserved(whole):
            signs.add(Sign.UNRESERVED)
    if "haan" in whole.split():
        signs.add(Sign.HAAN)
    if is_nod(text):
        signs.add(Sign.NOD)
    if Sign.YES not in signs and not _PLAIN.issuperset(said.split()):
        signs.add(Sign.SAYS_MORE)
    return frozenset(signs)


def is_nod(text: str) -> bool:
    """Whether this is only "haan", "ji" or the like: a listener's noise, if Ori is speaking."""
    words = set(meanings(normalise(text)).split()) - MARKS
    return bool(words) and words <= _NODS


def _without_leading_fillers(words: list[str]) -> list[str]:
    for index, word in enumerate(words):
        if word not in _FILLERS | MARKS:
            return words[index:]
    # "Ji" alone is a yes, whatever came before it. "Achha" and "hmm" only show attention.
    return ["ji"] if "ji" in words and "hello" not in words and "?" not in words else []
