"""Promises about cost, and claims that something was done. Neither needs a figure to be false."""

import re
from collections.abc import Iterator

from ori.language import hindi_numbers
from ori.language.gate.figure import Figure, Rule, figure
from ori.language.words import phrases


def _table(rows: str) -> re.Pattern[str]:
    return phrases(hindi_numbers.normalised(rows))


_DONE = (
    "(ho (gaya|gayi|gai|gya|chuka|chuki)|kar (diya|di|liya|li)|हो (गया|गई|गयी|चुका|चुकी)"
    "|कर (दिया|दी|लिया|ली))"
)
_ACTIONS = {
    "booked": _table(
        rf"""booked; scheduled; reserved; confirmed; locked (\w+ )?in; pencill?ed; all set
        arranged; (have|got|put) you (down|in for); you are (now )?(down|in|on|set|good) for
        see you (then|on|at|\w+day|tomorrow)
        (put|added|have|got|are|is) (\w+ ){{0,2}}(on|in|to) (the|our) (calendar|schedule
        |books|diary)
        secured
        (made|created|added|placed|set up|completed|finali[sz]ed) ~ (booking|appointment
        |reservation|visit)
        (booking|appointment|reservation|visit|slot) ~ (made|created|set|complete|done
        |yours|held|went through)
        (spot|booking|appointment) is (held|in(?= [.,!]|$)); (is|been) (all )?taken care of
        consider it done; put (it|that) through
        (booking|appointment) (is |was )?(successful|exists); am (booking|scheduling)
        set (you|that|it) up(?= for \w+ (at|on))
        (book|booking|confirm|pakka|pakki|fix|बुक|बुकिंग|कन्फर्म|पक्का|पक्की|तय) {_DONE}
        (booking|deal|sauda|बुकिंग|सौदा) (pakki|pakka|confirm|पक्की|पक्का|कन्फर्म)(?= hai
        | है| [.!])"""
    ),
    "sent": _table(
        rf"""sent; texted; emailed; messaged; forwarded; (am|are) (sending|texting|emailing)
        (text|message|email|confirmation|link) ~ (on (its|the) way|gone out|went out
        |in your inbox)
        (will|should) (get|receive|be getting|be receiving) an? (\w+ )?(text|sms|email
        |confirmation)
        will (text|email|sms) (you|it|that|the)
        will send (you )?(an?|the) (\w+ )?(text|email|link|confirmation)
        bhej (diya|di|dia|chuka|chuki); भेज (दिया|दी|चुका|चुकी)
        (send|message|sms|मैसेज) {_DONE}"""
    ),
    "told": _table(
        """notified; alerted; has been told; informed; paged; passed ~ (on|along|to)
        have let ~ know
        (i|we) (have )?(already |just )?(told|called|contacted|spoken (to|with))(?! you)"""
    ),
    "dispatched": _table(
        r"""dispatched; en route; on (his|her|their|my|our) way
        heading (over|out|your way|to you)
        (someone|somebody|help|plumber|technician|tech|truck|driver|he|she|they|we) (is
        |are) on the way"""
    ),
    "transferred": _table(
        rf"""transferr?ed; transferr?ing
        (putting|patching|patched|have put|been put) (you )?through; connect(ing|ed) you
        you are (now )?(being )?connected; (will|let me) (transfer|connect) you
        (transfer|connect|ट्रांसफर) ({_DONE}|kar (raha|rahi)|कर (रहा|रही))"""
    ),
    "cancelled": _table(f"cancell?ed; (cancel|radd|कैंसिल|रद्द) {_DONE}"),
    "moved": _table(
        """rescheduled; rebooked; (moved|changed|updated) (you|your (appointment|booking|visit))
        (appointment|booking|visit) ~ (moved|changed|updated); have moved (it|that)"""
    ),
    "refunded": _table("refunded; (issued|processed) ~ refund"),
}
_NOT_YET = re.compile(
    r"\b(?:(?:not|never|nothing|no (?:appointment|booking|visit|text|message|one)"
    r"|fully)(?: (?:yet|been|is|was|has|have|actually|quite|it|you))*"
    r"|(?:once|if|when|until|before|after|unless|whether|soon as)(?: (?!i have)\w+){1,4}"
    r"|(?:can|could|to|should|may|must) be|(?:get|getting|like|want|need)(?: \w+){0,3}"
    r"|(?:^|[.,!?] )(?:is|was|are|were|has|have|did|do|shall|should|can"
    r"|could) (?!not)\w+(?: \w+){0,4}"
    r"|(?:check|look|looking|see)(?: \w+){0,2}|you(?: have| just)?)$"
)
_DONE_TO_THEM = re.compile(r"\b(?:have|got|had) you$")

_COSTS = {
    "free": _table(
        r"""free; complimentary; gratis; freebie; on the house; (is|be|one) on (us|me)
        waiv(e|ed|ing)
        (no|zero|without( an?| any)?) (\w+ ){0,3}(charges?|costs?|fees?|payment|bill
        |surcharges?)
        (not|never) (\w+ ){0,3}(charg(e|ed|ing)|bill(ed)?(?= you| for| [.,!]|$)|owe
        |invoiced?)
        (not|never|no need) (have to |need to |to |be )?pay(ing)?; not cost; nothing to pay
        pro bono; (costs?|pay|owe|charges?) (you )?nothing
        not (be )?(an?|any) (\w+ ){0,2}(charges?|costs?|fees?); at our (own )?(expense|cost)
        (will|we) (cover|absorb|eat) (the|it|that|all); not a (penny|dime|cent); mufa?t
        मुफ़्त; फ़्री; निःशुल्क; नि शुल्क; निशुल्क; nishulk
        (paisa|paise|charge|shulk|fees?|kharcha|पैसा|पैसे|चार्ज|शुल्क|फ़ीस
        |खर्चा?) (\S+ )?(nahi|nahin|नहीं)"""
    ),
    "discount": _table(
        r"""discount(s|ed)?; half (price|off); (percent|%|dollars|\d+) off
        special (rate|price|deal)
        (reduced?|lower|drop|knock|match|beat) ~ (price|rate|bill|quote|fee); price match\w*
        coupon; (good|great|better|best) (price|rate); give you a (\w+ )?deal; chhoot; छूट
        डिस्काउंट"""
    ),
    "cheap": _table(
        r"""cheap(er|est|ly)?; inexpensive; affordable; lowest (prices?|rates?)
        not (be )?(\w+ )?expensive
        (prices?|rates?) (are|is) (\w+ )?(low|reasonable|competitive|fixed); flat (rate|fee)
        sasta; सस्ता"""
    ),
    "covered": _table(
        r"""(covered|paid for) (by|under); (insurance|warranty) (will |should )?(covers?|pays?)
        money back
        (is|are|be) (all |fully )?(covered|included)(?! in (the|our) (service )?area)
        under warranty; (full|a|will) refund; reimburse\w*"""
    ),
}
_NOT_ABOUT_MONEY = _table(
    r"""(feel|toll|hands|lead|hassle|leak|stress|worry|smoke|gluten|frost|not|next|first
    |earliest) free
    free (to|up|slots?|times?|days?|moment|will|of debris|openings?|spots?|from)
    (?<!get )(?<!give )(?<!offer )(?<!send )(you|he|she|i|we|technician|plumber|someone
    |somebody|nobody|anyone|one|team|slot|time|morning|afternoon|what|\w+day) ((is|are
    |am|be|will be|would be) )?(still |next |usually )?free(?! of| estimates?| quotes?)
    (are|is) (you|anyone|someone) free
    (can not|not able to|unable to) (\w+ ){1,4}(discounts?|refund|free|waive)
    not (offer|give|have|do) (any |a )?(discounts?|refund)
    (not|can not) (say|know|tell|quote|give|discuss|sure) ~ (charge|cost)s?
    (area|address|city|town|neighbou?rhood) is covered; whether ~ (covered|free|included)"""
)
# A free estimate is not a free repair: a promise is backed only for what the fact names.
_BILLABLE = {
    "estimate": _table("estimates?; quotes?; consultations?; assessments?"),
    "visit": _table("visits?; call ?outs?; trips?; service calls?; travel; come out"),
    "repair": _table("repairs?; fix(es|ing)?; jobs?; work; labou?r; install\\w*; replace\\w*"),
    "parts": _table("parts?; materials?"),
    "inspection": _table("inspections?; diagnos\\w+"),
    "other": _table("deliver\\w+; shipping; parking; cancell?\\w*; everything"),
}


def actions(words: str) -> Iterator[str]:
    """What a line says was done. `words` are its tokens with spaces between."""
    for action, pattern in _ACTIONS.items():
        for claim in pattern.finditer(words):
            before = words[max(claim.start() - 60, 0) : claim.start()].rstrip()
            if claim[0].startswith(("will ", "should ", "are ")):
                before = before.removesuffix("you").rstrip() + " it"
            if not _NOT_YET.search(before) or _DONE_TO_THEM.search(before):
                yield action


def claims(words: str) -> Iterator[Figure]:
    """What a line claims or promises."""
    yield from (figure(Rule.ACTION_CLAIM, ("action", action)) for action in actions(words))
    for sentence in re.split(r"[.;!?]", _NOT_ABOUT_MONEY.sub("_", words)):
        for promise, pattern in _COSTS.items():
            if pattern.search(sentence.strip()):
                things = [name for name, nouns in _BILLABLE.items() if nouns.search(sentence)]
                for thing in things or ["unnamed"]:
                    yield figure(Rule.COST_PROMISE, (promise, thing))
