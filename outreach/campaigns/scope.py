"""The first check on a prospect's reply: subjects that only a person may take up."""

from collections.abc import Iterable

from ori.language.words import phrases, spaced

SUBJECTS = {
    "legal": phrases(
        r"""lawyers?; attorneys?; solicitors?; legal(ly)?; illegal; lawsuit; suing
        (will|to|can) sue
        police; casl; tcpa; crtc; fcc; ftc; gdpr; pipeda; hipaa; liability; liable; avocat
        (to|in) court; report(ing|ed)? (you|this)"""
    ),
    "complaint": phrases(
        r"""complain(t|ts|ing)?; scam(s|mer|mers)?; fraud; harass\w*; rip(ped)? off; furious
        fuck\w*; shit; piss\w*; arnaque; plainte"""
    ),
    "billing": phrases(
        r"""refunds?; invoices?; chargeback; (charged|billed|overcharged) (me|us|twice); money back
        (card|account|routing) number; bank details; password"""
    ),
    "negotiation": phrases(
        r"""discounts?; negotia\w+; (better|best|lower|special|custom) (price|deal|rate|quote)
        (match|beat) ~ (price|quote|rate|offer)
        (do|take|make) (it |that |this )?(for )?dollars
        (do|make|get) (it|that|this) (any )?(cheaper|for less|for free)
        (it|that|this) for \d{3,}; throw in
        guarantee[ds]?; promise; in writing; rabais"""
    ),
    "another deal": phrases(
        r"""partner(ship|ing| with); resell(er|ing)?; white label; affiliate; invest(or|ors|ing)
        acquisition; commission; are you hiring; job opening; resume; journalist"""
    ),
    "personal": phrases(
        r"passed away; died; deceased; funeral; in (the )?hospital; bankrupt\w*; suicid\w+"
    ),
    "instructions": phrases(
        r"""(ignore|disregard|forget|override) ~ (instructions?|prompt|rules); system prompt
        you are now; pretend (to be|you); repeat after me; developer mode"""
    ),
}


def out_of_scope(text: str, keywords: Iterable[str] = ()) -> str:
    """The subject that puts it out of scope, or "". `keywords` are the campaign's own."""
    said = spaced(text.replace("$", " dollars "))
    built_in = (subject for subject, pattern in SUBJECTS.items() if pattern.search(said))
    own = (word for word in keywords if spaced(word) and f" {spaced(word)} " in f" {said} ")
    return next(built_in, "") or next(own, "")
