"""The words by which a writer shows how one statement bears on another."""

import re

INFERS = (
    r"therefore|thus(?! far)|hence|consequently|accordingly|ergo|as a (?:result|consequence)(?! of)"
    r"|so(?! (?:far|long|much|many|too|that|as|called|understood|construed)\b)(?!-)"
    r"|for (?:this|that|these|those) reasons?|in conclusion|by extension"
    r"|(?:this|that|which) is why|(?:from (?:this|these),? )?it (?:\w+ )?follows"
    r"(?: from [^,]{1,40}?)? that"
    r"|(?:all )?(?:this|that|which|these \w+) "
    r"(?:shows?|proves?|implies|entails?|establish(?:es)?) that"
    r"|(?:I|we|one) (?:\w+ ){0,2}(?:conclude|infer)(?:, then,)? that|the upshot is that"
)
EXPLAINS = (
    r"after all|(?:this|that) is (?:so )?because"
    r"|(?:the|my|one|another) reason (?:for this )?is that"
    r"|this follows from the fact that"
    r"|for(?=,? (?:if|it|we|they|there|I|he|she|you|no|nothing|nobody|unless|whatever|without)\b)"
)
ORDINAL = r"(?:first|second|third|fourth)(?:ly)?(?=,)|finally(?=,)|lastly"
TURNS = r"but|however|yet|nevertheless|nonetheless|still(?=,)|on the contrary|even so"
ADDS = r"and|moreover|furthermore|further(?=,)|also|in addition(?=,)|besides(?=,)|now(?=,)"
ASIDES = (
    r"indeed|in fact|of course|to be sure|admittedly|clearly|obviously|surely|certainly|then"
    r"|for (?:example|instance)|in other words|that is(?=,)|in short|in sum|to sum up|similarly"
    r"|likewise|by contrast|in contrast(?=,)|on the (?:one|other) hand|instead(?=,)|rather(?=,)"
    r"|in particular|importantly|crucially|again(?=,)|in reply(?=,)|in response(?=,)"
    r"|as (?:(?:I|we) (?:\w+ ){0,2}\w+|\w+ed (?:above|earlier|previously))(?=,)"
)
CONNECTIVE = re.compile(
    rf"(?:∴|\(?(?:{INFERS}|{EXPLAINS}|{ORDINAL}|{TURNS}|{ADDS}|{ASIDES})\b\)?)[,:]?\s+", re.I
)
# The same links, set after the subject: "Freedom is, therefore, an illusion."
INFERS_WITHIN = re.compile(
    r",? (?<!and )(?<!or )(?<!, )(?:therefore|consequently)\b,?|, (?:therefore|then),"
    r"|(?<!,)(?<!\band) thus\b(?! far)(?! \w+ing\b)"
)
ASIDE_WITHIN = re.compile(
    r", (?:however|moreover|for example|for instance|of course|after all)(?:,(?<!example,)|(?=\.$))"
    r"|, for example,(?= (?:is|are|was|were|has|have|can|may|\w+s|\w+ed) )"
    r"|,? for (?:two|three|four|several) reasons(?=\.$)"
)

OPENS_CONCLUSION = re.compile(rf"(?:(?:and|but|if so),? )?(?:∴|\(?(?:{INFERS})\b)", re.I)
OPENS_REASON = re.compile(rf"(?:{EXPLAINS})\b|[^,]{{1,40}}, after all,", re.I)
OPENS_TURN = re.compile(rf"(?:{TURNS})\b|[^,]{{1,40}}, however,|[^.]*, however\.", re.I)
OPENS_ADDITION = re.compile(rf"(?:{ADDS}|but|yet)\b", re.I)
OPENS_ORDINAL = re.compile(rf"(?:{ORDINAL})|the (?:first|second|third) (?:reason )?is that", re.I)

# The author answering back.
REBUTS = re.compile(
    r"\b(?:I|we) (?:\w+ )?(?:reply|respond|answer|disagree|deny|reject"
    r"|(?:do not|don't) (?:think|agree|accept|find))\b"
    r"|\bin (?:reply|response)\b|\b(?:my|the|one) (?:reply|response|answer) (?:to [^,]{1,30} )?is\b"
    r"|\b(?:this|that|the|these|such) (?:\w+ )?"
    r"(?:objections?|worry|worries|criticisms?|charge|complaint|argument)"
    r"(?:, \w+,)? (?:\w+ ){0,2}(?:fails?|miss(?:es)?|overlooks?|ignores?|confuses?|conflates?"
    r"|assumes?|rests? on|"
    r"mistaken|misguided|misplaced|unconvincing|unsound|wrong|met|answered|proves too much|begs)\b"
    r"|\b(?:this|that) is (?:\w+ )?(?:mistaken?|wrong|false|confus(?:ed|ion)|too quick)\b",
    re.I,
)
# The author leaving an objection unanswered.
CONCEDES = re.compile(
    r"\bI (?:\w+ ){0,3}(?:no (?:\w+ )?(?:answer|reply|response)"
    r"|(?:set|put|leave) .{0,30}(?:aside|another))\b"
    r"|\bI (?:will|shall|do|can) ?not (?:\w+ ){0,2}"
    r"(?:answer|address|discuss|reply|respond|pursue)|beyond the scope",
    re.I,
)


def without_connectives(text: str) -> str:
    while connective := CONNECTIVE.match(text):
        text = text[connective.end() :]
    return text
