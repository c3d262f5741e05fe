"""Reading around a passage: its section, and the sections and documents that it points to."""

import re
from urllib.parse import unquote, urldefrag, urljoin

from knowledge.models import Document, Passage
from knowledge.reading.draft import section_number

NUMBER = r"\d{1,2}(?:\.\d{1,2})*(?!\d)"
REFERENCE = re.compile(
    rf"(?:\b(?:sub)?sections?|\bsect?\.|§§?)\s*({NUMBER}(?:(?:,? and |, | or |, §){NUMBER})*)", re.I
)


def outline(document: Document) -> list[tuple[str, ...]]:
    """The path of each section that has text, in reading order."""
    paths = document.passages.order_by("position").values_list("path", flat=True)
    return list(dict.fromkeys(tuple(path) for path in paths if path))


def read_section(document: Document, name: str) -> list[Passage]:
    """A section with its subsections, named by number ("1.2"), heading, path or anchor.

    "" is the text before the first heading.
    """
    name = name.strip().casefold()
    number = re.sub(r"^(?:section|§)\s*", "", name).rstrip(".")

    def is_named(heading: str) -> bool:
        own = section_number(heading)
        bare = heading.removeprefix(own).lstrip(".) ")
        return name in {heading.casefold(), bare.casefold()} or bool(own and own == number)

    def is_inside(passage: Passage) -> bool:
        path = passage.section.casefold()
        if path == name or not name:
            return path == name
        is_under = path.startswith(f"{name} > ") or any(map(is_named, passage.path))
        return is_under or passage.anchor.casefold() == name.removeprefix("#")

    return list(filter(is_inside, document.passages.order_by("position")))


def referenced_sections(passage: Passage) -> dict[str, list[Passage]]:
    """What "see section 1.2", "§3" or a link within the page points to, by number or anchor."""
    numbers = re.findall(NUMBER, " ".join(REFERENCE.findall(passage.text)))
    anchors = [unquote(link[1:]) for link in passage.links if link.startswith("#") and link[1:]]
    found = {name: read_section(passage.document, name) for name in [*numbers, *anchors]}
    return {name: passages for name, passages in found.items() if passages}


def linked_documents(passage: Passage) -> list[Document]:
    """The collection's other documents that the passage links to, as `../kant/` does."""
    document = passage.document
    names = set()
    for link in passage.links:
        try:
            target = urldefrag(urljoin(document.name, link)).url
        except ValueError:
            continue
        folder = target.rstrip("/")
        names |= {target, unquote(target), f"{folder}/index.html", f"{folder}.html", f"{folder}/"}
    others = Document.objects.filter(collection=passage.collection_id).exclude(pk=document.pk)
    return list(others.filter(name__in=names).order_by("name"))
