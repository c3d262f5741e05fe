import pytest
from django.core.files.base import ContentFile
from django.utils.module_loading import import_string
from django_q.models import OrmQ

from referee.models import Argument, Claim, Objection, Paper, Quotation
from referee.papers.authors import Author, user_name
from referee.papers.bibliography import add_upload
from tests.knowledge.corpus import load

BRIDGE = (
    "Marta Olsen designed the harbour bridge. The harbour bridge is made of steel. "
    "Critics object that the harbour bridge is too low for tall ships."
)
TUNNEL = (
    "The Quillon tunnel runs under the northern estuary and carries a single railway track. "
    "Its pumps are inspected every winter by the engineers of the harbour board."
)
SENTENCES = [
    "Marta Olsen designed the harbour bridge.",
    "The harbour bridge is made of wood.",
    "Zephyrine gulls nest on cathedral roofs.",
    "Therefore, the harbour bridge should be kept.",
]
TEXT = f"{SENTENCES[0]} {SENTENCES[1]}\n\n# Gulls\n\n{SENTENCES[2]} {SENTENCES[3]}"


@pytest.fixture
def library(plumbing):
    return load(plumbing, "Harbours", bridge=BRIDGE)


@pytest.fixture
def author(member, plumbing):
    return Author(plumbing, user_name(member.pk))


@pytest.fixture
def signed_in(client, member):
    client.force_login(member)
    return client


@pytest.fixture
def desk(plumbing):
    return f"/referee/{plumbing.slug}/"


@pytest.fixture(autouse=True)
def commits_at_once(request, monkeypatch):
    """Tasks reach Django Q's table although the test's transaction never commits."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr("django.db.transaction.on_commit", lambda call: call())


def work():
    """Do as Django Q's worker would, until its queue is empty."""
    while row := OrmQ.objects.order_by("id").first():
        row.delete()
        import_string(row.task["func"])(*row.task["args"])


def upload(author, name="tunnel.txt", text=TUNNEL):
    with author.scope():
        return add_upload(author, ContentFile(text.encode(), name))


def stored(author, library, text=TEXT, sentences=SENTENCES, **fields):
    """A finished report, written straight to its rows."""
    passage = library.passages.get()

    def quoted(quote, stance):
        place = {"document": "bridge", "title": "Bridges", "section": "Harbour", "url": ""}
        return Quotation(quote=quote, stance=stance, passage_id=passage.pk, **place).model_dump()

    findings = [
        ("supported", [quoted("Marta Olsen designed the harbour bridge.", "supports")]),
        ("contradicted", [quoted("The harbour bridge is made of steel.", "contradicts")]),
        ("not_addressed", []),
        ("not_addressed", []),
    ]
    about = {"title": "Zephyrine notes", "collection": library, "collection_name": library.name}
    with author.scope():
        paper = Paper.objects.create(
            tenant=author.tenant, owner=author.owner, text=text, stage="done", **about | fields
        )
        row = {"tenant": author.tenant, "paper": paper}
        for number, sentence in enumerate(sentences, start=1):
            verdict, evidence = findings[(number - 1) % len(findings)]
            Claim.objects.create(
                **row,
                number=number,
                text=sentence,
                start=text.index(sentence),
                end=text.index(sentence) + len(sentence),
                attributed_to="Lind" if number == 3 else "",
                verdict=verdict,
                confidence=0.8,
                evidence=evidence,
                is_thesis=number == 4,
                objections_sought=True,
            )
        Argument.objects.create(**row, premises=[1, 2], conclusion=4)
        too_low = quoted(BRIDGE[BRIDGE.index("Critics") :], "objects")
        Objection.objects.create(**row, thesis=4, evidence=too_low, answered=False)
    return paper


@pytest.fixture
def paper(author, library):
    return stored(author, library)
