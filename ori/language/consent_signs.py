"""The words and phrases that a yes, a no and everything between are made of."""

from ori.language.numbers import ORDINALS, SMALL, TENS
from ori.language.words import MONTHS, STREET_TYPES, UNIT_WORDS, WEEKDAYS, phrases, vocabulary

# Agreement that is worded with a negative or a word of change.
IDIOMS = phrases(
    r"""no (problems?|worries|complaints|objections?|doubt)( at all| there)?; not a problem
    (i do not see |sure )?why not(?! [a-z0-9]); (i )?can not wait(?= [.,!]|$)
    no (changes?|corrections?)( needed| necessary)?; nothing (else )?to (change|add|correct)
    nothing wrong( with (that|it))?; that is the plan; right on
    i (want|need) (that|it)(?= [.,!]|$); (?<=yes , )i will be (home|here); fits my schedule
    (?<=yes )go on; ^please[ .!]{0,2}$; you heard (me )?right; (i am|we are) happy with (that|it)
    could not be better; go (right )?ahead; go for it; please do(?= [.,!]|$| so| that| it)
    (lets|please) (do|book) (it|that|this); ^do it; sounds like a plan; spot on; of course
    (you|you have) (got|have) (all of )?(it|that|everything)( all)?( right)?; you bet
    by all means; (good|ready) to go; okey dokey?; (a hundred|100) percent
    have a (good|nice|great) (day|one); that is (me|my (name|address|number))(?= [.,!]|$)
    the (right|correct) (name|address|number)(?= [.,!]|$)
    (that|it|this) (will|would|should) do; (that|this) is (it|the one)(?= [.,!]|$| thank)
    that is (just |exactly )?what i (want|wanted|need|needed|would like|said|asked for
    |had in mind)
    lock it in; sign me up; put me (down|in)(?= [.,!]|$); i will take (it|that); all set
    make it so; count me in; (book|schedule|reserve) (it|that|me)( in)?
    (want|like) to (confirm|proceed|book it); (please|and) book(?= [.,!]|$)
    (try|do|book) (that|it)(?= [.,!]|$)(?<!not do that)(?<!not do it)
    i would (like|love) that(?= [.,!]|$); (exactly|just) as i (\w+ed|said)
    (make|leave|keep) it as (it )?is; (permission|approval) granted
    (make|book) (the|that|this) (booking|appointment|reservation)"""
)
AGREEING = vocabulary(
    """yes yeah yea yep yup ya yah yeh yess yessir aye y correct right alright allright ok okay
    okey k sure fine good great perfect perfectly excellent wonderful fantastic awesome
    lovely brilliant super cool nice terrific ideal splendid superb amazing exactly
    precisely absolutely definitely certainly totally indeed affirmative agreed agree
    confirm confirmed approved approve assent consent works work suits suit proceed deal
    accurate correctly true convenient fits acceptable accept bingo roger"""
)
OFTEN_MISTYPED = ("correct", "perfect", "confirm", "exactly", "definitely", "absolutely")
COURTEOUS = vocabulary(
    """that this it is are was will would be all everything sounds sound seems seem looks look to
    for by with me us i we you am very really so just quite completely much a lot thanks thank
    please and now then oh ah well the details information info those these they do does did can
    should thing sir maam bye goodbye see appreciate help your like love as time day appointment
    booking one both there wow happy enough too stuff cheers again also out further got of plan
    idea choice sounded date schedule reservation plans arrangement option indeed truly pretty
    made simply wanted needed requested asked desire request nicely more than ori"""
)
DOUBT = phrases(
    """not (so |too |really |quite |entirely |totally )?(sure|certain); do not know; no idea
    i (guess|suppose|think so|believe so|hope so); maybe; perhaps; probably; possibly; might
    (?<!what )(kind|sort) of; let me (think|see|check|ask); (hold|hang) on
    (one|a|couple|couple of|few) (moment|second|sec|minute)s?
    ^(i am|we are) (all )?(good|fine|ok|okay|alright|all set)(?! with)
    ^yeah (, )?right[ .!]{0,4}$; ^(ok|okay|right|alright) (, )?(good ?)?bye
    (and|so)[ .,]{0,6}$; , well[ .,]{0,6}$; as if; you wish; you sure; (be|make) sure
    (need|want|have|like) to confirm (the details|with|first|my|something)
    i will (think|find|ask|check|let|get back|call|see (?!you)\\w+)
    (need|have) to confirm; (i|we) work; (he|she|they) (want|need|like|get)s?
    ^good (day|bye|night|one|morning|afternoon|evening); ^right now; , just great
    (not|never) (hear|catch|understand|get that|follow); repeat; pardon; come again
    (say|read|hear|go over|go through|run) ~ (again|back); what was (that|the); did you say"""
)
REFUSAL = phrases(
    """no; nope; nah; naw; nay; negative; never; nevermind; wrong; incorrect; mistake; cancel
    (?<!or )not; stop; forget (it|that|about); scratch that; unfortunately; ^n$; i will pass"""
)
CHANGE = phrases(
    r"""actually; instead; rather; prefer(red)?; chang(e|ed|ing); switch
    mov(e|ed)(?! (my|the|our) (car|stuff|things)); reschedule; swap; make (it|that)
    (how|what) about(?! (their|his|her|the (price|cost))); i (meant?|said)
    on second thoughts?; correction; different
    should (be|have been) (?!(just|fine|good|ok|okay|great|perfect|alright|all|it|yes)\b)\w+
    misspelled; earlier; later; sooner; (?<!be )better
    (another|other) (days?|times?|dates?|slots?|openings?); update; push (it|that); spelled
    spelt; (fix|correct) (the|my|that|it|this)(?! is| works| sounds)"""
)
RESERVATION = phrases(
    """but; however; though; although; except; unless; only; provided; providing; assuming; wait
    as long as; so long as; depend(s|ing)?; sorry; almost; nearly; mostly; until; first
    before (you|we|i) (book|do|confirm|go)"""
)
ASKING = phrases(
    r"""what; where; who; which; how; why; whether; when (is|are|do|does|will|would|can|should)
    (can|could|may|will|would|should) (i|you|we)
    (do|does|did|is|are|will|can|would|has|have) (they|he|she|their|his|her|there|these|the
    |your)
    (do|did|are) (you|i); is (it|this|that) (a|an|going)
    (?<!it )(?<!that )(?<!this )(is|does) (it|this|that)(?! (all )?(right|correct|ok|okay
    |good|fine|work))(?= \w)
    ^(and )?(are|is|do|does|have) (?!(it|that|this|good|fine|ok|okay|right|correct|perfect
    |great)\b)\w+
    (tell|give|get|send|text|email) (me|us); let me (know|have|get); find out
    (check|see|look) (if|whether) (they|he|she)
    i (would |will )?(also |just )?(like|want|need) to know
    (?<!will )(?<!i )(please )?(provide|tell|give|find|share|send); i (am|was) wondering"""
)
# Thanks alone is no yes: it is also what a recogniser hears in noise.
THANKS_AND_MOVES_ON = phrases(
    "^(thanks|thank you) [.,!](?= (what|where|can|could)( \\w+){1,5} (address|number|ratings?)\\b)"
)
# Questions about the business, which no change to a booking is worded as.
BUT_ASKS_ABOUT_THEM = phrases(
    r"(but|however)(?= (, )?(do|are|what|where|can|could|may)( \w+){0,4} (they|their)\b)"
)
ABOUT_THEM = phrases("they; their; them; its")
SCHEDULING = phrases(
    r"availab\w+; open\w*; come; free; slots?; times?; days?; book; schedule; else; if; other"
)
ASIDES = phrases(
    r"""(for|with) (my|our) (needs|schedule|family|plans|calendar); by the way; as well
    (just )?in case( \w+){0,6}; (i need (this|it) )?for (my )?(reference|records)
    after that; one (more|last) (thing|question); in addition; additionally; lastly; finally"""
)
# An "if" that asks rather than sets a condition: "tell me if they do drains".
IF_AS_WHETHER = phrases(
    r"""(?P<asked>(tell me|know|find out|wondering|curious|check|ask|see)( \w+| ,){0,12}? )if
    if(?= i (want|need|have) (to|a|any)\b| you know\b)"""
)
# Alone before a question these only clear the throat: "Okay, who is this?"
FAINT = vocabulary("ok okay k right alright")
THAT_IS_SO = phrases("(is|sounds|seems) (all )?(ok|okay|right|alright)")
INVERTED = phrases("is (that|it|this); does (that|it); are (you|we); do yes")
_FACTS = "(address|number|phone|contact|location|ratings?|reviews?|price|cost|receipt|questions?)"
STATES_A_FACT = phrases(
    f"{_FACTS} (is|was|ends|starts|has|should|needs); (new|other|work|home|my|our)( \\w+)? {_FACTS}"
)
OF_THE_BUSINESS = phrases(
    f"they; their; he; his; she; her; your; services?; how (much|long); {_FACTS}"
)
WISH = phrases(
    """need(ing)?; want; like; get; give; know; tell; provide; required; their; some
    wonder(ing)?; curious"""
)
# A question that is really about the booking is not a change of subject.
ABOUT_THE_BOOKING = phrases(
    r"""(what|anything|else|you|\w+one|times?) ~ availab\w+; (what|anything|you) availab\w+
    (still|it|that) (available|open|free); what else; openings?; slots?; book; schedule; try
    put; use; add; under; spell; with (an?|one) \w; possible to; too late; other; another
    (new|what|which|following|next) (times?|days?|dates?); options; also (look|fix|check)
    my \w+ (name|number); where did you get; why (do|would) you
    anything (else|on|at|for|in); (look at|fix|check|do) (the|my) ~ (too|as well)
    (come|do it|be here) (on|at|in|after|before|next|this)
    my (name|address|number|phone|cell|street); call (you )?back; think (about|it)
    check with; (speak|talk) (to|with); (some|any)(one|body) else; what (day|time|date)
    when (is|was) (it|that); if"""
)
VALUE_WORDS = (
    vocabulary("today tomorrow tonight noon midday morning afternoon evening week weekend month")
    | {*WEEKDAYS, *(f"{day}s" for day in WEEKDAYS), *MONTHS, *SMALL, *TENS, *ORDINALS}
    | STREET_TYPES
    | UNIT_WORDS
) - {"may", "first", "second", "place", "way", "close", "lot", "flat"}
