"""Yes or no, in answer to a read-back.

A wrong yes books the wrong thing, so code has to find the agreement, with no reservation and no
named value. The learned reader may veto that yes, or find a no. It never agrees.

A negative is a reservation, unless it is a set pleasantry, or follows a plain yes and touches
nothing in the booking. That last kind meets a stricter veto.
"""

import re
from enum import StrEnum

from rapidfuzz.distance import OSA

from ori.dialogue.readers.classifier import Topic, classify
from ori.language.numbers import ORDINALS, SMALL, TENS, is_pronoun
from ori.language.words import MONTHS, STREET_TYPES, WEEKDAYS, phrases, plain, spaced, vocabulary


class Consent(StrEnum):
    YES = "yes"
    NO = "no"


# The learned reader vetoes a yes whose odds of agreeing fall below this.
VETO_BELOW = 0.75
# Less is asked of a clause out of context, and of a yes that goes on to ask about the business.
CLAUSE_VETO_BELOW, ASKING_VETO_BELOW = 0.3, 0.4
# More is asked of an aside that denies something: "Yes, the dog won't bite".
DENIAL_VETO_BELOW = 0.85
# It finds a no above the first, or above the second where code saw a reservation or a value.
SURE_OF_A_NO, LIKELY_A_NO = 0.95, 0.55

_GOOD = """right|correct(?! the| my)|accurate|ok|okay|alrighty?|fine|good|great|perfect|excellent
    |wonderful|fantastic|awesome|lovely|brilliant|grand|super|cool|sweet|beauty|beautiful|terrific
    |fab(ulous)?|ideal|splendid|smashing|amazing|marvell?ous|acceptable|convenient|true|nice
    |superb|outstanding|dandy|peachy|swell|ace|cracking|champion|ripper|bonzer|irie"""
_VERY = "((all|just|very|really|absolutely|totally|completely|perfectly|exactly|quite|pretty|so) )*"
_OPENING = "(^|(?<=[.,;!—] ))(well |and )?"
_THAT = "(that|it|this|everything|all|those|these|details|information)"
# These are read as "yes" first, as their words would otherwise pass for a doubt or a question.
_IDIOMS = phrases(
    rf"""no (prob(lem)?s?|worries|bother|dramas?|trouble|rush|objections?)( at all)?
    no changes( needed)?; not a (problem|bother); (i do not see )?why not(?! \w)
    can not wait(?! (?!to )\w); nothing to (change|correct)(?! \w); ^(i )?do not mind if (i|you) do
    ^(i would be \w+ )?if you (please|would( be so (kind|good))?)(?=( ,)?( please)?[ .!]*$)
    {_THAT} is (it|me|the (one|plan|ticket|stuff))(?! an? ); is {_VERY}what i (want|need|ask)\w*
    (a |one )?(hundred|100) percent; could not (be better|ask for better|agree more)
    (?<!\w )do (it|that); that is (much )?better(?! \w)
    yeah (, )?no(?= (, )?(that is (perfect|great|good)|for sure))
    ^(thanks|thank you)(?= [.,!] (what|where|can|could)( \w+){{1,5}} (address|number|rating))"""
)
_AGREEMENT = phrases(
    rf"""ye+s+; yea+h?; y[eu]p+; (?<!see )ya+h?; yeh; yas+; yessir; aye; ^y(?! \w); ^kk?
    absolutely; definitely; certainly; exactly; precisely; indeed; affirmative; of course; bingo
    ye(?! gods); y[ae]h+a?; yaeh; yh; y[iuw]s; yse; ye[azd]s?; y[eu]pp?(ers|erz|y); yessiree
    ofc; def(f?o|s); oki+e?; okey( dokey?)?; righty( ?[ho]o?)?; oui; haan( ji)?; theek hai
    {_OPENING}(totally|gladly|bet|done|sold|sound|deadly|say less|too easy)(?! \w)
    {_OPENING}(i am|we are) (in|on|game)(?! \w); all in order
    (too|darn|damn|dead) right; just the (job|ticket|thing); good to go; green light
    thumbs up; tickety ?boo; hunky ?dory; with pleasure; checks out; do the needful; send it(?! \w)
    agreed?; confirm(ed)?; approved?; accept; granted; proceed; righto; roger; you bet(cha)?
    {_OPENING}{_VERY}({_GOOD}|sure( thing)?|deal|please(?! (?!and)\w))
    ({_THAT} (is|are|(will|would|should) be)|everything|you are) {_VERY}({_GOOD})
    (sounds?|looks?|seems?) ({_VERY}({_GOOD})|about right|like a plan)
    (spot|bang) on; right on(?! \w); all good; for? (sure|sho); good stuff
    ({_THAT} |^)(works|suits|fits); {_THAT} (will|would|should) (work|suit|do); by all means
    (works for|suits) (me|us); (happy|good|fine|ok|okay) with (that|it)
    go (right )?(on )?ahead; go for it; go on then
    (book|lock|pencil|put|pop|sign|count|set|slot|stick) (it|that|me|us|er) (in|down|up)
    make it (happen|so); (book|work) away; get it (booked|done); you are on(?! \w)
    (book|schedule) (it|that|me); (lets|please) (do|go with|book|go ahead)( it| that| this)?
    make (the|that) (booking|appointment); (i|we) will (take|go with) (it|that)
    (i|we) would (like|love|appreciate) that
    you( have)? (got|nailed) (all of )?{_THAT}( all)?( right)?"""
)
_RESERVATION = phrases(
    # Refusing, or setting a condition.
    r"""no; not; nope; nah; never; nobody; wrong; incorrect; cancel; scra(p|tch); forget; nvm; stop
    neither; none; nothing(?! else| (going )?on); hardly; ^good (night|bye|day); delete; as it was
    but; however; (al)?though; except; apart; only; if; unless; provid(ed|ing); assuming; once
    (as|so) (long|soon) as; subject to; pending; depend\w*; too (late|early|much|far|expensive)
    (will be|am|are) (gone|away|abroad|asleep|busy|out of town); stay away; all bar; save for
    """
    # Hedging, or putting it off.
    r"""maybe; perhaps; probably; possibly; might(?! as well); guess; suppose; think(ing)?(?! that)
    almost; mostly; most of; part(?! of); (kind|sort) of(?! \w); tentative\w*; for now; whatever
    wait(?! for (him|her|them|you)[ .!]*$); bear with; (hold|hang) (on|off)
    let me; a (sec|second|minute|moment); first(?! \w)
    ((need|have|got) to|will|should|better|gotta) (ask|check|confirm|talk|speak|try)
    decid\w+; consider; approval; (call|ring|get|come) (you )?back; let you know; in touch
    hopefully; provisionally; sometimes; brb; to (agree|approve); breaking up
    keep you posted; me through; before (you |i )?book\w*
    sleep on; shop around; myself; for you; (on|off) the phone
    """
    # Changing the booking, or asking about it.
    r"""actually; instead; rather; prefer\w*; meant; chang\w+; switch; reschedule; earlier; later
    sooner; another; other; different; make (it|that) (?!happen|so|official|as|appoint|book)\w+
    (the|my) (name|address|number) (is|should)(?! right| correct| \?); (?<!\w )it is (in|for|with)
    (how|what) about(?! their); (what|which) (time|day|date); (soon|earli)est; repeat; that again
    (anything|what) (else )?(is )?(available|open); did you (say|put|spell); you (have|got) \?
    """
    # Scoffing, trailing off, or leaving.
    r"""^(yeah|aye) (, )?right[ .!]*$; good (heavens|gracious|lord|grief)(?!( ,)? yes)
    (, |^)just great; ^\w+ \. \. \.$; (and|, so|, well|or)[ .,—]*$
    ^(ok|okay|right|alright)( ,| thanks| thank you)* (good ?)?bye"""
)
# The "but" and "if" of a question about the business set no condition, and a good wish no time.
_HARMLESS = phrases(
    r"""(but|however)(?=( ,)? (do|are|what|where|can|could)( \w+){0,4} (they|their|rating)\b)
    (tell me|to know|wondering|as well as|you check) if
    (and|look|see|know) if(?= they (also )?(do|take|offer|provide)| it is an? )
    whether or not; if(?= i (have|need) (a|any) questions?); let me(?= know| have)
    if you (would|do not mind)(?! \w); (and )?(you )?have a (good|nice|great|lovely) \w+
    (picks?|picked|answers?|answered) (up )?the phone
    the sooner the better; only too(?= glad| happy)"""
)
# Set phrases whose negative takes nothing back. They agree to nothing either.
_PLEASANTRIES = phrases(
    r"""no (complaints?|issues?|notes|(more |further |other )?questions)
    nothing (more )?to add; (i )?would not change a thing
    no need to (repeat|read|go (over|through))( (it|that|all|back|over|again|yourself))*
    (i )?(will|shall) not (keep you|hold you up|forget); (i )?can not (thank you enough|complain)
    do not mind me; (i am|we are) not going anywhere; (i )?could not (be happier|ask for more)"""
)
# "Okay" may only mean "I heard you", and a negative after it is often a polite refusal.
_ONLY_ACKNOWLEDGES = phrases(rf"(ok|okay|kk?|right|alright|fine)(?!( ,)? (yes|yeah|{_GOOD}))")
_DENIAL = phrases("not; never; nobody; nothing")
# A denial beside any of these may be about the booking, so no reader may excuse it.
_AT_STAKE = phrases(
    rf"""{_GOOD}; sure; certain; yet; quite; really; exactly; now; then; there; here; home
    in; ready; free; around; available; work\w*; suit\w*; book\w*; confirm\w*; agree\w*; want\w*
    need\w*; make; come; go; send; pay\w*; afford; said; say; ask\w*; hear; catch; name; address
    number; happy; like; bother\w*; day; time; appointment
    (not|never)( do| is)?( it| that| this| me| so)?(?! \w)"""
)
_ABOUT_THE_BUSINESS = phrases(
    r"""their; (are|do) they; (address|number) (of|for); ratings?; located; (contact|for) them
    (what is|have|get|me) (the|his|her|your|an?)( \w+)? (address|number)(?! you| again)"""
)
_QUESTION = re.compile(
    r"""(?x) \b(?: what|where|who|which|how|why
    | (?<!that\ )(?<!it\ )(?:is|does)\ (?:that|it|this|everything)
    | (?<!\ )(?:are|do|did|can|could|will|would|should|shall)\ (?:i|you|we|they|that|it)
    | (?<=\ )(?:are|do|did|can|could|should|shall)\ (?:i|you|we|they) )\b [^.!?]* \??"""
)
_CLAUSE = re.compile(r"([^.,;!?—]+)([.,;!?—]?)")
_NO = re.compile(r"(?:(?:no+|nope|nah|naw|nay|negative|n)\b(?! idea| clue)[ ,.!]*)+")
_COURTESY = vocabulary(
    """ok okay sure fine good great
    please kindly thanks thank you very much your help cheers sir maam dear love mate see
    for with by to me us then that it is . , !"""
)
_VALUES = {*WEEKDAYS, *MONTHS, *SMALL, *TENS, *ORDINALS, *STREET_TYPES} - vocabulary(
    "may first second place way close"
) | vocabulary(
    "today tomorrow tonight noon midday morning afternoon evening week weekend month unit apartment"
)
_OFTEN_MISTYPED = ("correct", "perfect", "confirm", "exactly", "definitely", "absolutely")
_SIGNS = str.maketrans(
    dict.fromkeys("👍👌✅✔", " yes ")
    | dict.fromkeys("👎❌", " no ")
    | dict.fromkeys("🤔🙄🤷😒", " maybe ")
    | {"%": " percent"}
)
_NOISE_TAG = re.compile(
    r"\[[^\[\]]{0,40}\]|\((?!no\b|not\b)[a-z _]{0,40}\)|\*[a-z _]{0,40}\*|<[^<>]{0,40}>"
)
_NON_WORD = re.compile(
    r"mm+|m+h+m*|h+m+|u+h+m*|u+m+|e+r+m*|a+h+a?|o+h+|e+h+|huh|hu+m|u+gh|ahem|uhhuh|ha(ha)*|achoo"
    r"|cough(s|ing)?"
)


def is_backchannel(text: str) -> bool:
    """Whether `text` holds no words: only silence, a cough, a filler or a recogniser's tag."""
    return not any(word.isalnum() for word in _words(text))


def hear_consent(text: str) -> Consent | None:
    if is_backchannel(text):
        return None
    heard = " ".join(_words(text))
    if not _ONLY_ACKNOWLEDGES.match(heard):
        heard = _PLEASANTRIES.sub(",", heard).lstrip(" ,.")
    said = _HARMLESS.sub(",", _IDIOMS.sub("yes", heard))
    if no := _NO.match(said):
        # "No, that's right" may mean either.
        return None if _is_a_bare_yes(said[no.end() :]) else Consent.NO
    kept, denials = _without_asides(said)
    if _agrees(kept):
        if _names_a_value(said):
            # "Yes, Tuesday" may echo the read-back or correct it; only the dialogue can tell.
            return None
        if _is_a_bare_yes(said) or not _is_vetoed(text, heard, denials):
            return Consent.YES
    floor = LIKELY_A_NO if _RESERVATION.search(said) or _names_a_value(said) else SURE_OF_A_NO
    return Consent.NO if classify(Topic.CONSENT, text)["refuses"] >= floor else None


def without_values(text: str) -> str:
    """What is left to agree with, once the dialogue has matched the values to its read-back."""
    said = " ".join("_" if x[0].isdigit() or x in _VALUES else x for x in _words(text))
    return re.sub(r"(?:(?:at|on|in|the|for) )*_(?: (?:_|at|am|pm|o ?clock|in the))*", "that", said)


def _agrees(said: str) -> bool:
    clauses = _CLAUSE.findall(_QUESTION.sub(".", said))
    stated = (clause.strip() for clause, mark in clauses if mark != "?")
    return any(map(_AGREEMENT.search, stated)) and not _RESERVATION.search(said)


def _without_asides(said: str) -> tuple[str, list[str]]:
    """`said` without the denials that follow a plain yes as an aside, and the clauses they are in.

    The rest of each clause stays, so that any other reservation in it still counts.
    """
    opening = _AGREEMENT.match(said)
    if opening is None or _ONLY_ACKNOWLEDGES.match(said):
        return said, []
    rest = said[opening.end() :]
    denials = [clause.strip() for clause, _ in _CLAUSE.findall(rest) if _DENIAL.search(clause)]
    if any(map(_AT_STAKE.search, denials)):
        return said, []
    return opening[0] + _DENIAL.sub("_", rest), denials


def _is_a_bare_yes(said: str) -> bool:
    return _agrees(said) and _COURTESY.issuperset(_AGREEMENT.sub(" ", said).split())


def _is_vetoed(text: str, heard: str, denials: list[str]) -> bool:
    """Each clause is also read after a plain yes, so that a warm opening cannot drown it out."""
    if any(classify(Topic.CONSENT, f"yes {x}")["agrees"] < DENIAL_VETO_BELOW for x in denials):
        return True
    clauses = (clause.strip() for clause, _ in _CLAUSE.findall(heard))
    floor = ASKING_VETO_BELOW if _ABOUT_THE_BUSINESS.search(heard) else VETO_BELOW
    return classify(Topic.CONSENT, text)["agrees"] < floor or any(
        classify(Topic.CONSENT, f"yes {clause}")["agrees"] < CLAUSE_VETO_BELOW
        for clause in clauses
        if " " in clause and not _is_a_bare_yes(clause)
    )


def _names_a_value(said: str) -> bool:
    words = said.split()
    return any(
        word[0].isdigit()
        or (word in _VALUES and not is_pronoun(words, at) and "address" not in words[at : at + 2])
        for at, word in enumerate(words)
    )


def _words(text: str) -> list[str]:
    text = _NOISE_TAG.sub(" ", plain(text)).translate(_SIGNS)
    words = spaced(re.sub(r"\bn?uh[ -]uh\b", "no", text)).split()
    words = [_respelled(word) for word in words if not _NON_WORD.fullmatch(word)]
    return " ".join(words).lstrip(" .,").split()


def _respelled(word: str) -> str:
    """Mend one slip of the keyboard in a long word of agreement: "prefect", "comfirm"."""
    return next((meant for meant in _OFTEN_MISTYPED if OSA.distance(word, meant) == 1), word)
