from knowledge.reading.draft import Heading
from knowledge.reading.formats import read
from ori.plaintext import Unreadable
from referee.drafts.draft import MAX_WORDS, Draft, UnusableDraft

SUFFIXES = (".pdf", ".docx", ".md", ".markdown", ".tex", ".txt")


def read_draft(data: bytes, name: str) -> Draft:
    found = read(name, data)[0]
    if isinstance(found, Unreadable):
        raise UnusableDraft(f"This paper cannot be checked: {found}.")
    lines = [f"# {each.text}" if isinstance(each, Heading) else each.text for each in found.blocks]
    text = "\n\n".join(lines)
    if len(text.split()) > MAX_WORDS:
        raise UnusableDraft(f"This paper is too long: the limit is {MAX_WORDS:,} words.")
    return Draft(found.title, text)


def pasted_draft(text: str) -> Draft:
    return read_draft(text.encode(), "Pasted draft.md")
