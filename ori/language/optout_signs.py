"""The wordings that `optout` looks for, with accents folded and contractions written out."""

import re

from ori.language.words import phrases

SHORTHAND = {
    spelling: spellings.split()[0]
    for spellings in """
        you u ya, your ur yr, please pls plz plse pleas, text txt, texts txts, texting txting,
        message msg mesage messege mssg, messages msgs mesages, messaging msging, number num nmbr,
        nahi nahin nhi nai, karo kro, karna krna, kar kr, mat matt, band bandh, chahiye chaiye
        chahie chahiy, hatao htao
    """.split(",")  # noqa: SIM905
    for spelling in spellings.split()
} | {"dnt": "do not", "anymore": "any more", "optout": "opt out", "stop2end": "stop"}

_TERMS = {
    "US": "(?:me|us|(?:this|my|our) (?:phone |cell )?(?:number|phone|cell|business))",
    "MINE": "(?:me|us|(?:this|my|our) (?:\\w+ )?(?:number|name|details|info|information|data))",
    "TEXT": "(?:text|message|contact|sms|whatsapp|spam|bother|harass|pester|solicit|write to)",
    "TEXTING": "(?:texting|messaging|contacting|spamming|harass?ing|pestering|soliciting|smsing"
    "|whatsapping|reaching out|marketing)",
    "TEXTS": "(?:texts?|messages?|sms|spam|communications?|contact|notifications?|promotions?"
    "|promos?|offers|ads|marketing|alerts|updates|reminders|solicitations?|correspondence)",
    "LIST": "(?:lists?|database|system|records|contacts|campaign|subscription|<TEXTS>)",
    "STOP": "(?:stop|stopped|quit|cease|ceased|discontinue)",
    "NEVER": "(?:do not|never|not to|you (?:did |would |will )?not|no need to|no longer)"
    "(?: ever| you(?: ever| dare)?| need to)?",
    "REFUSE": "(?:not|no longer|never) (?:want|wish|like|care|need)",
    "THESE": "(?:(?:any|more|these|those|your|further|of|the|this) )*",
    "REFUSER": "(?:veux|souhaite|desire|voulons) (?:plus|pas|pu)",
    "TEXTOS": "(?:messages?|textos?|sms|pubs?|publicites?|offres|communications?|nouvelles)",
    "ECRIRE": "(?:ecri\\w+|text\\w+|contact\\w+|envoy\\w+|envoie\\w*|appel\\w+|derang\\w+"
    "|harcel\\w+|sollicit\\w+|spamm\\w+|achal\\w+)",
    "SANDESH": "(?:messages?|sms|texts?|call|calls|phone|contact|whatsapp|spam|pareshan|tang"
    "|disturb|bhej\\w*|sampark)",
}


def _table(rows: str) -> re.Pattern[str]:
    while re.search(r"<[A-Z]+>", rows):
        rows = re.sub(r"<([A-Z]+)>", lambda term: _TERMS[term[1]], rows)
    return phrases(rows)


# Taken out first, so that what remains of "stop" and "remove" is about texts.
INNOCENT = _table("""
    (?:do not|never|not to|did not mean to) (?:want to |want you to )?(?:stop|unsubscribe|opt out)
    do not (?:remove|take|unsubscribe|delete) me; (?:reply|text) stop to (?:opt out|unsubscribe)
    stop (?:by|over|in|off|round|around|at|for|past); (?:bus|non|one|full|next|last|pit) stop
    why (?:do not|did not|have not|will not) you \\w+; (?:if|when|since|because) (?:you|i) do not
    (?:i|we|he|she|they) (?:will |can not |could not |have to |should |must )(?:stop|quit)
    (?:i|we|he|she|they|it|have|has|(?<!if )you) stopped
    (?:will|does|would|did|is|can) not (?:stop|quit|end); (?:did|why did|have) you not \\w+
    (?:not|never) (?:get|got|receive\\w*|see|seen|read) (?:your|the|a|an|any|my|that) <TEXT>
    you did not (?:text|message|call|contact) me(?! again| any more)
    (?:i|we|he|she|they) (?:do not|never) (?:text|message|call|contact|send|bother)
    (?:gave|sent|typed) (?:you )?(?:the|a) wrong number; band (?:mat|nahi|na) \\w+
""")
COURTESY = _table("""
    please; kindly; just; now; already; thanks?(?: you)?; thx; ok(?:ay)?; hey; hi; hello; yes
    i said; immediately; asap; f+u+c+k+ing; ffs; (?:can|could|would|will) you; sir; sorry
    svp; stp; s (?:il|il) (?:vous|te) plait; merci; bonjour; bhai; yaar; ji; kripya; ab
""")
ALONE = _table("""
    (?:no )?stop(?: ?all| it| this| that| these| them| everything| sending| calling)?; end
    quit(?: it)?; cease; discontinue; (?:guys|people) stop; stop with (?:these|this|that|those)
    band \\w+(?: do)?(?: ye| yeh| ise| isko| sab)+
    you can stop; stop kar\\w*(?: do)?; no <TEXTS>; pas de <TEXTOS>; end <TEXTS>
    revoke; unsub; remove(?: me)?; delete me; no more; dnc; dnd; stop stop; go away; cancel all
    (?:i want|i need|i would like|i am asking) (?:you |this |it |these )?to stop; make it stop
    i want out; take me off; (?:f+u+c+k|f|piss|bugger|sod) off; get lost; opt me out
    arret(?:e|er|ez|es)?(?: ca| tout)?; stopp?e[rz]; cessez; (?:ca )?suffit
    band(?: karo| kar do| kardo| kijiye| kar)?; (?:(?:ye|yeh|ise|isko|sab) )+band \\w+(?: do)?
    bas karo; hatao; hata do; mera no hata \\w+; cut it out; roko
""")
AS_A_CLAUSE = _table(
    """stop(?: ?all| it| this)?; unsub; remove (?:me|us); arret; arretez; band karo
    (?:f+u+c+k|piss) off"""
)
REQUEST = _table("""
    <STOP> (?:receiving|getting) (?:these|this|them|<THESE><TEXTS>); get rid of (?:my|this) number
    (?:take|get) <MINE> off(?: of)?(?: this| it| here)?(?: please)?$; please not <TEXT> <US>
    <REFUSE> (?:to (?:get|receive|hear) )?(?:anything|any more)(?: else| more| further)? from you
    list se (?:\\w+ )?(?:hata|nikal)\\w*
    take this number off; be (?:taken off|excluded from) (?:this|your); turn (?:these|those) off
    (?:not|stop) (?:keep )?<TEXTING> <US>; <NEVER> text back; want no (?:more )?<TEXTS>
    ^stop (?:i|we|no|not|you) \\w+; not give (?:you )?(?:permission|consent); knock it off
    (?:vous|te) (?:demande|prie) d (?:arreter|cesser)$; <TEXTS> (?:are|is) annoying
    un subscribe; <TEXTS> (?:are|is) (?:not welcome|unwanted|unwelcome|not wanted)
    (?:exclude|count|sign|leave|keep|opt) (?:me|us) (?:out of|off|from) ~ <LIST>
    (?:want|like) (?:off|out of|to be off) ~ <LIST>; <REFUSE> to be (?:on|in|part of) ~ <LIST>
    (?:done|finished|had enough) (?:with|of) (?:these|your|the|all these) <TEXTS>
    (?:remove|delete|erase) (?:my|our) (?:info|information|contact|name)(?: please)?$
    <NEVER> send (?:me|us) (?:this|that|stuff|anything)(?: stuff| again| crap| junk)?$
    (?:so|interested|thanks|and) (?:, )?(?:please|just) (?:stop|remove)(?: me| it)?$
    unsubscribe; unsubscribing; opt(?:ing|ed)? (?:me |us )?out; stopall; unsub me; unenroll? me
    <STOP> (?:with )?(?:\\w+ )?<TEXTING>; <STOP> (?:calling|bothering|bugging|annoying) <US>
    <STOP> (?:sending|writing)(?: to)? (?:me|us|these|this|those|them|stuff)
    <STOP> sending ~ <TEXTS>; <STOP> (?:with )?(?:(?:all|the|these|this|those|your|of|any) )*<TEXTS>
    <STOP> (?:the|these|this|your|all) \\w+ <TEXTS>; <TEXTS> (?:to|must|should|need to) (?:stop|end)
    (?:end|cancel|turn off|disable|block) (?:all |the |these |those |your |future |further )+<TEXTS>
    (?:cancel|end) my subscription; cease and desist
    <NEVER> (?:call or |call , |phone or )?<TEXT>(?: or \\w+)? (?:<US>|again|here|any more)
    <NEVER> (?:text|contact|message|call)$; <NEVER> (?:call|phone|ring) <US> (?:again|any more|ever)
    <NEVER> (?:call|phone) this number; <NEVER> reach out; <NEVER> write (?:me )?again
    <NEVER> send ~ (?:<TEXTS>|any more|anything else|these|again)
    no (?:more|further) (?:of )?(?:these |those |your |\\w+ )?(?:<TEXTS>|<TEXTING>|calls)
    no more of (?:these|this|those)$; enough (?:with |of )?(?:the |these |your )?<TEXTS>
    (?:remove|delete|take|get|drop|erase|strike|cross|scratch) <MINE> (?:off|from|out) ~ <LIST>
    (?:remove|delete|lose|forget|erase) (?:my|this|our) (?:phone |cell )?(?:number|data|details)$
    (?:want|like|ask|asked|need) to be (?:removed|taken off|left alone); leave (?:me|us) alone
    do not (?:call|contact|text) list
    (?:revoke|withdraw|revoking|withdrawing) ~ (?:consent|permission)
    (?:do not|did not|never|no longer) (?:consent|consented) to
    you do not have my (?:consent|permission)
    <REFUSE> (?:to (?:receive|get) )?<THESE>(?:\\w+ )?<TEXTS>
    <REFUSE> to (?:hear from you|be (?:contacted|texted|messaged|called))
    <REFUSE> (?:to (?:receive|get) )?(?:these|those|any more of these)(?: any more)?$
    (?:not|no longer) want you (?:to <TEXT>|<TEXTING>)
    rather (?:you did )?not (?:<TEXT> me|be contacted|get ~ <TEXTS>|receive)
    prefer not to (?:receive|be contacted|get ~ <TEXTS>); refrain from (?:<TEXTING>|sending)
    not interested in (?:receiving|these|your) ~ <TEXTS>
    ^(?:sorry )?(?:, )?wrong (?:number|person)$
    you (?:have|got|have got|are texting) (?:the|a) wrong (?:number|person)
    (?:me )?des(?:abonn|inscri)\\w+; (?:arret|cess|stopp)\\w+ d(?:e)? (?:me |m |nous )?<ECRIRE>
    (?:arret|cess|stopp)\\w* (?:les|vos|ces|tes|aux) <TEXTOS>
    ne (?:me|m|nous) <ECRIRE> (?:plus|jamais|pas)
    ne (?:plus|pas|jamais) (?:me|m|nous) <ECRIRE>; (?:^|, )plus (?:de|aucun) <TEXTOS>
    <ECRIRE> moi (?:plus|pu)
    <REFUSER> (?:recevoir|etre contact\\w+|(?:de |d |vos |ces )+<TEXTOS>)
    (?:retir|enlev|supprim|effac|ray)\\w+ (?:moi|mon numero|mon nom|mes coordonnees)
    (?:me|m) (?:retirer|enlever|supprimer) de; retire mon consentement; mauvais numero
    laisse[zr]? (?:moi|nous) (?:tranquilles?|en paix)
    (?:fich|fout|fous|sacr)\\w* moi (?:la paix|patience)
    <SANDESH> (?:\\w+ )?(?:mat|na) (?:kar\\w*|bhej\\w*|kij\\w+); mat (?:bhej\\w*|karo <SANDESH>)
    <SANDESH> nahi (?:karna|karo|bhejna|bhejo|chahiye|aana chahiye|aane chahiye)
    nahi chahiye ~ <SANDESH>
    <SANDESH> (?:karna |aana |bhejna )?(?:band|stop|rok\\w*) (?:kar\\w*|kij\\w+|do)
    band karo ~ <SANDESH>
    (?:number|naam|mujhe) ~ (?:hata\\w*|nikal\\w*)
    (?:number|naam|mujhe) ~ (?:delete|remove) kar\\w*
    (?:peecha|picha|pichha) chh?od\\w*; galat number
""")
# A request with one of these may only be about when, or about one thing.
ONLY_SOMETIMES = _table("""
    (?:before|after) (?:\\d\\w*|noon|work|hours); until; till; at (?:night|work); so (?:late|early)
    today; tonight; tomorrow; this week; for now; for a (?:while|bit); right now; during; while
    on (?:weekends|\\w+days?); unless; avant; aujourd hui; aujourdhui; abhi; aaj; raat
""")
TEXT_INSTEAD = _table("(?:text|message|whatsapp) (?:me )?(?:instead|only); texts? (?:is|are) fine")
DOUBTFUL = _table("""
    <NEVER> (?:call|phone|ring|disturb) <US>; ^(?:please )?do not disturb; too many <TEXTS>
    (?:how|where) did you get (?:my|this) number; who gave you (?:my|this) number
    (?:this is|is this|report\\w* ~|reported as) (?:spam|harassment)
    block(?:ing)? (?:you|this number)
    (?:never|not) sign(?:ed)? up; (?:not|never) ask(?:ed)? for (?:this|these); crtc; tcpa; casl
    why (?:are you|do you keep) <TEXTING>; (?:sick|tired) of (?:these|your|the) <TEXTS>
    (?:remove|delete) (?:me|us); take (?:me|us) off; (?:please|just|you to|you can) stop$
    wrong number
    (?:not|no(?! ,)|never|stop|quit|enough|remove|delete|rid|block|off) ~ (?:<TEXTS>|<TEXTING>)
    (?:no need to|do not) follow up; no part (?:of|in) this; band kar\\w*
    ^(?:please |just )?(?:stop|quit|cease|enough)
    (?:not|never) (?:\\w+ )?<TEXT> <US>; (?<!to )(?<!the )(?:stop|remove)(?: please| now| thanks)?$
    <TEXTS> ~ (?:annoying|unwanted|unsolicited|stop); (?:on|off|from) (?:your|this) (?:\\w+ )?list
    (?:pas|plus|jamais|assez|marre|tanne\\w*) ~ (?:<TEXTOS>|<ECRIRE>); (?:votre|ta|cette) liste
    <SANDESH> (?:\\w+ ){0,2}(?:mat|band); mat (?:\\w+ )?<SANDESH>
    (?:fewer|less) <TEXTS>; (?:remove|delete|lose) (?:my|this) number
    no (?:texts|messages|sms) please
""")
DOUBTFUL_ALONE = _table("""
    (?:no )?(?:i am |we are )?not interested; (?:that is )?enough; spam; scam; cancel; annule[rz]?
    delete; block(?:ed)?; pause; out; off; leave; shut up; never again; no (?:texts|messages|sms)
    (?:non )?pas interesse\\w*; assez; fin; bas; nahi chahiye; interest nahi hai
""")
EMOJI = frozenset("🛑🚫⛔🖕")
IN_DEVANAGARI = re.compile(
    r"(?:मैसेज|मेसेज|संदेश|कॉल|फोन|फ़ोन|परेशान|भेजना)\s(?:\S+\s)?(?:मत|बंद|न\s|नहीं चाहिए)|मत भेज"
    r"|नंबर\s(?:\S+\s){0,2}हटा|^\s*(?:बंद कर\S*(?: दो)?|स्टॉप|रोको)[\s।.!]*$"
)
FRENCH = _table("""
    arret\\w*; aide; annule[rz]; des(?:abonn|inscri)\\w+; debut; commencer; cessez; stoppez; svp
    moi; vous; vos; veux; souhaite; numero; textos?; merci; suffit; plus de; ne (?:me|m|plus|pas)
""")
