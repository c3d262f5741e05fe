from knowledge.answering.sentences import sentences
from ori.chat import Chat
from referee.claims.claim import Claim


def split_claims(text: str, *, chat: Chat | None = None) -> list[Claim]:
    claims, section = [], ""
    for each in sentences(text):
        if each.text.startswith("# "):
            section = each.text[2:]
        elif not each.is_question:
            claims.append(Claim(each.text, each.start, each.end, section))
    return claims
