"""What a transporter's words show, apart from figures. Patterns are over the lexicon's meanings."""

import re
from enum import StrEnum

from ori.language.hinglish.confirming import confirms
from ori.language.hinglish.words import MARKS, meanings, normalise
from ori.language.words import phrases, vocabulary


class Sign(StrEnum):
    DO_NOT_CALL = "do_not_call"
    MAY_OPT_OUT = "may_opt_out"  # says something against calls, in words that no pattern holds
    STOP = "stop"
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
    BACKS_OUT = "backs_out"  # of a rate, with no figure named
    NO = "no"


_RING = r"(karo|kar (lo|do)|lagao|laga (lo|do)|milao|karvao)"
_LATER = "(baad|kal|parso|shaam|subah|dopahar|raat|der|ghanta|minute|baje|agle|\\w+var)"
_RINGING = r"(kar|laga|aa|mila|ghuma)\w*"
_ASIDE = "((mujhe|bilkul|dobara|kabhi|aage|phir|bhi|to|ab|bhai|please|message|_) )*"
_STRIKE_OFF = r"(hata\w*|block|nikal\w*|mita\w*|kaat(o| do))"
_AGAINST = f"(mat|nahi|not|no|band|shikayat|{_STRIKE_OFF})"
_SIGNS = {
    # "Mt", typed for "mat", is a metric ton to the lexicon.
    Sign.DO_NOT_CALL: rf"""(?<!driver ko )call {_ASIDE}(mat|ton|na(?! kar lo)) {_RINGING}
        mat {_RINGING} (\w+ ){{0,2}}call(?! kar)
        call {_ASIDE}nahi (karo|karne|aao|chahiye); call (karo|kara karo) (mat|nahi)
        call (karo |aao |_ )?band(?! (tha|hai|aa|ho gaya|ho jaega))
        kyun ~ call ~ band; call kyun ~ band karo; call karo chhod\w*; bas karo call
        nahi chahiye (aapka |ye )?call; block mera details; call \w+ (\w+ )?band karo
        (dobara|aage se|kabhi|ye number par) (se )?{_ASIDE}mat (karo|lagao|milao)
        call (karne )?ka (koi )?zaroorat nahi; call (kara|aaa) ~ shikayat; peecha chhod\w*; opt out
        leave \w+ alone; not (want|need) ~ call; band (these|ye|the|sab|aapka) call
        (?<!gaadi ka )(?<!driver ka )number ~ {_STRIKE_OFF}; (hata\w*|nikal do) ~ (number|list)
        list ~ {_STRIKE_OFF}; mera naam ~ {_STRIKE_OFF}; block ~ (number|list); ^block$
        mujhe block; not (ever )?message yaa call
        pareshan (mat|na|nahi) kar\w*; mat pareshan; pareshan karo band; band karo ~ call
        not (ever|to) call; (do not|band) (call|pareshan)
        (?<!can )(?<!will )(?<!did )(?<!did aap )not call
        no zyada call; block mein (daal\w*|kar\w*|_ do); (aap|call) block
        take ~ off ~ list; dobara call nahi""",
    Sign.MAY_OPT_OUT: rf"""(call|list|mera number)( \S+){{0,6}} {_AGAINST}(?! (laga|aaa|kara|tha))
        {_AGAINST} ~ (call|list|mera number); (kabhi|aage se) ~ baat (mat|nahi); baat nahi ~ kabhi
        pareshan""",
    Sign.STOP: "(?<!not )band(?! (mat|na|nahi|kyun)); ^(haan )?(ji )?mat karo",
    Sign.VOICEMAIL: r"""voicemail; (baad|at) the beep; beep ka baad; leave (a |aapka )?message
        (record|aapka) (aapka )?message (record|baad|chhodo|at); message (chhodo|record karo)
        (?<!mera )number (abhi )?(available nahi|busy hai); call ka _ available nahi
        can not come to the call; subscriber; aap have reached
        switched off; not reachable; pahunch ~ bahar; uttar nahi de raha; doosra call par busy
        (number|insaan) ~ (dial|(are|have) call|are try); dial kara gaya; _ insaan (ko|se)
        ye not available to take; can not take aapka call; jis (number|insaan|customer)
        press (#|ek|do); (#|ek|do) (daba\w*|press); leave (a |aapka )?naam; _ message _$
        record aapka message; please ~ pratiksha; please pratiksha; out of (service|coverage)
        (number|call) ~ service ~ nahi hai; customer (aap|se|ko) ~ (try|call|_ to)
        number ~ (not maujood|maujood nahi); welcome to; aapka welcome
        aapka call (ye _ to wo|mera liye); i am not available""",
    Sign.SCREENER: """screening; (i am|ye ye|main) ~ assistant; (i am|ye ye) (an|a) robot
        assistant (hai|bol raha)
        (state|say|record|tell us) aapka naam; naam aur ~ reason
        reason for (aapka )?call; call (karne )?ka reason batao""",
    Sign.WRONG_NUMBER: r"""galat (number|call|piece|insaan); number (to )?galat
        (transport|gaadi) (ka kaam |wala |company |ka number )(hee )?nahi; transport nahi
        not a transport; (ye|yahan) (to )?ghar (ka number|hai); ye naam ka koi nahi""",
    Sign.ABUSE: "gaali",
    Sign.NO_TRUCK: r"""gaadi ((abhi|ab|to|koi|hee|bhi|kal|aaj|khaali) )*nahi(?! \w*ega)
        gaadi (\w+ )?(nahi (milega|mil|lagega|lag)|mil nahi); (khaali|available) nahi
        nahi hai (koi |abhi )?gaadi; (no|not have (koi |a )?) ?gaadi; gaadi (ye |are )?not available
        gaadi (to |sab |abhi )?(booked|bahar|kharab|ja chuka|nikal gaya)(?! nahi)
        # foot (\w+ )?nahi hai
        (route|trip|wahan) (\w+ ){0,3}nahi (jata|chalta|chalata|karta)""",
    Sign.NOT_INTERESTED: """interest nahi; (not|no) interest; (load|maal) nahi (chahiye|lo)
        ^(mujhe |bhai |nahi )*nahi (karo|chahiye|jao)( hai| bhai)*$; (rehne|rahne) do; cancel
        call rakho""",
    Sign.DEFERS: rf"""(soch|pooch|dekh|(check|baat|pata|pakka) kar)(ke| ka| kar)? ~ (bata
        |bol|call kar)(unga|ta|a? dunga); (sochunga|dekhunga|poochunga); (soch|dekh|pooch)ta hai
        (soch|pooch|dekh)(o|ne) (padega|do|hoga); abhi nahi (bata|bol|keh) sak\w+
        {_LATER} ~ (bataunga|batata|bata dunga)
        main ~ call (karunga|karta|kar lunga); (wapas|_) call (karunga|karta hai)
        {_LATER} (mein |ko )?call (karunga|karta hai); (will|let mein) (think|check|get wapas|ask)
        will (let aap pata|call aap|tell aap)""",
    Sign.CALL_LATER: rf"""{_LATER} ~ (call|baat) {_RING}; call {_RING} ~ {_LATER}; busy(?! nahi)
        {_LATER} (mein |ko )?({_RING}$|baat (karta|karunga)); gaadi chala raha; ^baad mein( bhai)?$
        (abhi|ab) (time|baat) nahi; call (mein |wapas )+(baad|kal|at|in|$); call (baad|kal)
        call mein wapas; (dobara|wapas|phir) call {_RING}""",
    Sign.WANTS_PERSON: r"""(insaan|maalik|piece|bhai|kis|_) se (mera )?baat (karao|karvao|kara do
        |karva do|karo hai|kara); (insaan|maalik) se (hee )?baat karunga
        (maalik|insaan) ko (call )?do
        baat (to|saath) (a |an |the |aapka )?(real )?(insaan|maalik)""",
    Sign.HOLD_ON: r"""^(\w+ ){0,2}(ek|#|do|a) minute( ruko| bhai| ji| do)*$; ruko; ruk jao; wait
        route par (raho|reho)""",
    Sign.SAY_AGAIN: """(phir se|dobara|wapas|phir) (bolo|batao|bol|bata|keho|kaho); dobara (karo|$)
        (samajh|samjh)a? (mein )?nahi; nahi (samajh|samjh)a; (awaaz|sunai) ~ nahi; suna nahi
        (kya|kitna) (bola|kahan|keha|kaha); ^(kya|sorry|dobara|kitna)( bhai| ji)?$; say ~ dobara""",
    Sign.ASKS_RATE: """(kitna|kya) (rate |paisa |tak )?(dunga|doge|de raha|de sak\\w+|milega)
        rate (kya|kitna|batao|bolo); (kya|kitna) (hai |ye |ye the )?(aapka )?rate
        aapka (rate|final)
        aap (hee )?(batao|bolo|bata do)(?! kya); kaise much (will|can|are) aap""",
    Sign.ASKS_WHO: """kaun (bol|hai|ho|baat|ye|are|bhai); aap kaun; ^kaun$; kahan se bol; robot
        (kaun|kis|kaun _) company; (aapka|kya) naam; insaan (ho|hai)""",
    Sign.ASKS_ROUTE: """kahan (se(?! bol)|jao|tak|ka|hai|par|to|from|bhejo); (kaun|kya) route
        kya (kaam|baat) hai
        (route|load|unloading) (kya|kahan)(?= hai| se|$)""",
    Sign.ASKS_GOODS: r"""(maal|load) (mein )?(kya|kaun); (kya|kaun|kis) (\S+ ){0,2}maal; ^maal$
        kya (ye the )?load""",
    Sign.ASKS_WEIGHT: """kitna (ton|wazan|maal); wazan (kitna|kya); maal kitna; (kya|much) ~ wazan
        kaise _ ton; ^wazan$""",
    Sign.ASKS_TRUCK: "(kaun|kis|kaise) (_ )?gaadi; gaadi (kaun|kaise|kya chahiye); kitna foot",
    Sign.ASKS_DATE: r"""(load|maal) kab
        ^(\w+ ){0,2}kab (ka|hai|load|chahiye|jao|lagao|nikalo|ye|_)
        (kis|kaun|kya) (din|tareekh); tareekh kya; gaadi kab; ^kab$""",
    Sign.ASKS_PAYMENT: """(payment|advance|paisa) (kab|kaise|kitna|kya|milega|doge|ka kya)
        (kab|kitna|kya|kaise) (\\S+ ){0,2}(payment|advance)""",
    Sign.ASKS_SOMETHING: "(kitna|kab|kahan|kaun|kis|kyun|kya)",
    Sign.TOO_LOW: r"""(bahut|thoda|to) kam(?! kar); kam (hai|padega); badha\w*; nuksan; mushkil
        nahi (hoga|ho|chalega|padega|banega|jamega|jaega|kar|karunga|paega|paunga)
        itna (mein|par) (kaun|kaise|kya); mazaak; better
        (ho|kar|chal) nahi; (thoda|kuch) (aur|upar|zyada); not (possible|kaam)
        rate (to )?(sahi|theek) (karo|kar|lagao|do|bolo); (sahi|theek) (rate )?(lagao|bolo|batao)
        (sahi|theek) rate (do|karo); ^(sahi|theek) (karo|kar do)""",
    Sign.BACKS_OUT: rf"""(itna|(ye|wo) rate) (mein|par) {_ASIDE}(ho |kaam )?(nahi|mushkil|nuksan)
        rate ~ badha\w*
        rate (to |bahut |thoda )*(kam hai|galat|pakka nahi|final nahi|manzoor nahi)
        (main|ne) (to )?(haan|pakka) nahi; (parta|padta) nahi; pakka nahi hai rate
        mana kar\w*; galti se; nahi karo( hai)? mujhe; mujhe nahi karo""",
    Sign.FIRM: """final; rate wo hai; (se|ye) (kam|neeche) ~ nahi; (kam|neeche) nahi
        gunjaish nahi""",
}
_PATTERNS = {sign: phrases(table) for sign, table in _SIGNS.items()}
_NOT_NOW = phrases(
    f"""(mat|na|nahi) ~ {_LATER} (ko |mein |ka baad )?(call |baat )?{_RING}(?! (mat|nahi))
    abhi (mujhe )?(call (mat|na)|mat karo call)
    baje (se pehle|tak) (mujhe )?call (mat|na|nahi)"""
)
_FOR_GOOD = phrases(f"kabhi; aage; dobara; {_STRIKE_OFF}; bhi (mat|nahi)")
# "Driver ka phone switched off hai" is a person's news. A greeting that names a beep is not.
_OF_THEIR_OWN = phrases("driver; gaadi; main (abhi )?doosra call")
_TAKES_A_MESSAGE = phrases("beep; message; voicemail; press; daba\\w*")
_AT_THAT_PRICE = phrases("(itna|#|rate|rupaye|kam) (mein|par)")
_WITHIN_A_CLAUSE = {Sign.NO_TRUCK, Sign.DO_NOT_CALL, Sign.WRONG_NUMBER}

_FILLERS = vocabulary("bhai arre hello please thanks to dekho suno achha hmm ji")
_NODS = _FILLERS | vocabulary("haan theek hai sahi bilkul bolo batao kaho")
_NO_TROUBLE = phrases("koi baat nahi; (koi )?problem nahi; no problem; kyun nahi")
_AGREES = phrases(
    r"""haan; theek; sahi; bilkul; pakka; manzoor; chalega; (ho|mil|lag|chal) jaega; milega
    kar (do|dunga|lunga|deta|lo); (bhej|laga) (dunga|deta); available; khaali; (works|good)
    gaadi (to )?hai; ^hai( \w+)?$; ^ji( ji| bhai)*$; chalo final"""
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
    # Denials stay inside their clause: "gaadi hai, nahi to..." has a truck.
    clauses = [clause.strip() for clause in re.split("[,.?]", " ".join(words))]
    signs = {
        sign
        for sign, pattern in _PATTERNS.items()
        if any(map(pattern.search, clauses if sign in _WITHIN_A_CLAUSE else [said, *clauses]))
    }
    if Sign.DO_NOT_CALL in signs and _NOT_NOW.search(said) and not _FOR_GOOD.search(said):
        signs = signs - {Sign.DO_NOT_CALL} | {Sign.CALL_LATER}
    if Sign.NO_TRUCK in signs and _AT_THAT_PRICE.search(said):
        signs = signs - {Sign.NO_TRUCK} | {Sign.TOO_LOW}
    if _OF_THEIR_OWN.search(said) and not _TAKES_A_MESSAGE.search(said):
        signs.discard(Sign.VOICEMAIL)
    if _DENIES.search(said):
        signs.add(Sign.NO)
    elif _AGREES.search(said) and not (is_nod(text) and _GO_ON.search(whole)):
        signs.add(Sign.AGREES)
        if _AGREEABLE.issuperset(said.split()) and "?" not in words:
            signs.add(Sign.YES)
            if confirms(whole):
                signs.add(Sign.CONFIRMS)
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
