import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from knowledge.chat.readers import link_for
from knowledge.models import Invitation
from knowledge.models.privacy import across_owners
from referee.models import Paper, Upload
from referee.verdicts import judgement
from tests.knowledge.corpus import load, pdf
from tests.referee.report.conftest import SENTENCES, TEXT, TUNNEL, stored


def page(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "lxml")


def words(element):
    return " ".join(element.text.split())


def file(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def test_a_paper_and_its_sources_are_submitted_together(signed_in, desk, library):
    sent = {
        "file": file("d.md", TEXT),
        "collection": library.slug,
        "sources": file("t.txt", TUNNEL),
    }
    report = page(signed_in, signed_in.post(desk, sent).url)
    assert "Checked against Harbours and your own sources" in report.text
    assert "Reading your sources" in report.select_one("#progress").text
    assert report.body.has_attr("data-is-live")


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"text": ""}, "Choose a file, or paste"),
        ({"file": ("d.md", TEXT)}, "one or the other"),
        ({"text": "", "file": ("d.md", "")}, "empty"),
        ({"text": "", "file": ("d.pdf", pdf(None, None))}, "scan"),
        ({"text": "word " * 30_001}, "30,000"),
        ({"collection": ""}, "Choose a collection, your own sources, or both"),
        ({"collection": "elsewhere"}, "valid choice"),
        ({"uses_own_sources": "on"}, "no sources of your own yet"),
        ({"sources": ("refs.bib", "@book{a}")}, "Add the works themselves"),
        ({"sources": ("t.txt", TUNNEL), "text": ""}, "Choose a file, or paste"),
    ],
)
def test_a_refusal_says_why_and_loses_nothing(signed_in, desk, library, sent, message):
    sent = {k: file(*v) if isinstance(v, tuple) else v for k, v in sent.items()}
    sent = {"text": TEXT, "collection": library.slug} | sent
    response = signed_in.post(desk, sent)
    shown = BeautifulSoup(response.content, "lxml")
    assert response.status_code == 400
    assert message in shown.select_one(".submission [role=alert]").text
    assert shown.textarea.text.split() == sent["text"].split()
    with across_owners():
        assert not Paper.objects.exists() and not Upload.objects.exists()


def test_only_so_many_papers_are_checked_at_once(signed_in, desk, library):
    sent = {"text": TEXT, "collection": library.slug}
    assert [signed_in.post(desk, sent).status_code for _ in range(4)] == [302, 302, 302, 400]


def test_a_guest_has_their_invitations_collection_and_cap(plumbing, desk, library):
    other = load(plumbing, "Payroll", rates=TUNNEL)
    guest = Client()
    guest.get(link_for(Invitation.objects.create(tenant=plumbing, collection=library, cap=1)))
    assert guest.get("/referee/").url == desk
    assert "Payroll" not in guest.get(desk).text
    assert guest.post(desk, {"text": TEXT, "collection": other.slug}).status_code == 400

    report = guest.post(desk, {"text": TEXT, "collection": library.slug}).url
    assert "invitation allows" in guest.post(desk, {"text": TEXT, "collection": library.slug}).text
    assert guest.post(f"{report}questions/", {"text": "Why?"}).status_code == 429


def test_a_member_of_another_business_is_turned_away(signed_in, rival):
    assert signed_in.get(f"/referee/{rival.slug}/").status_code == 403


def test_the_report_names_each_verdict_beside_its_evidence(signed_in, paper):
    report = page(signed_in, paper.get_absolute_url())
    assert words(report.select_one("#mark-2")) == f"Claim 2, Contradicted: {SENTENCES[1]}"
    assert report.select_one("#claim-2 blockquote").text == "The harbour bridge is made of steel."
    assert "Attributed to Lind" in report.select_one("#claim-3").text
    assert words(report.select(".tiles li")[2]) == "2 Not addressed 1 asserted, 1 attributed"
    assert judgement.SUMMARY in report.select_one("#summary").text
    assert not report.body.has_attr("data-is-live")

    context = page(signed_in, report.select_one("#claim-2 figcaption a")["href"])
    assert "made of steel" in context.select_one("#quoted").text


def test_arguments_show_each_premises_verdict_and_objections_their_state(signed_in, paper):
    argument = page(signed_in, f"{paper.get_absolute_url()}arguments/").select_one(".argument")
    badges = [each.text for each in argument.select(".badge")]
    assert badges == ["Supported", "Contradicted", "Not addressed"]
    assert argument.select_one(".standing").text == "The sources contradict claim 2."
    objection = page(signed_in, f"{paper.get_absolute_url()}objections/").select_one(".objection")
    assert objection.h3.text == "Not answered"
    assert "too low" in objection.blockquote.text


def test_a_dispute_is_shown_exported_and_withdrawn(signed_in, paper):
    url = paper.get_absolute_url()
    sent = {"claim": 2, "should_be": "supported", "reason": "I mean the old bridge."}
    assert signed_in.post(f"{url}dispute/", sent).url == f"{url}#claim-2"
    assert (
        page(signed_in, url).select_one("#claim-2")["data-is"] == "contradicted asserted disputed"
    )
    for export in ["report.md", "print/"]:
        assert "I mean the old bridge." in signed_in.get(url + export).text

    same = signed_in.post(f"{url}dispute/", sent | {"should_be": "contradicted"}, follow=True)
    assert "That is the verdict already" in same.text
    signed_in.post(f"{url}dispute/", sent | {"withdraw": ""})
    assert "old bridge" not in signed_in.get(url).text


def test_a_revision_shows_what_changed(signed_in, author, library, paper):
    revised = [SENTENCES[1].replace("wood", "steel"), "Ferries are slow.", *SENTENCES[2:]]
    second = stored(author, library, " ".join(revised), revised, series=paper.series, version=2)
    shown = page(signed_in, f"{second.get_absolute_url()}changes/")
    assert "1 changed, 1 new, 1 removed, 2 the same" in shown.text
    assert (shown.select_one("del").text, shown.ins.text) == ("wood.", "steel.")
    assert "was Contradicted now Supported" in words(shown.select_one(".line"))
    assert len(page(signed_in, f"/referee/{author.tenant.slug}/").select("#papers a")) == 1


def test_an_authors_words_stay_text(signed_in, author, library):
    hostile = "<img src=x> ![a](http://example.com/a.png) *is* | bold."
    sentences = [hostile, *SENTENCES[1:]]
    paper = stored(author, library, " ".join(sentences), sentences, title=hostile)
    for part in ["", "arguments/", "print/", "revise/"]:
        shown = page(signed_in, paper.get_absolute_url() + part)
        assert hostile in shown.text and not shown.select("img[src=x]")
    exported = signed_in.get(f"{paper.get_absolute_url()}report.md").text
    assert r"\<img src=x\> !\[a\](http://example.com/a.png) \*is\* \| bold." in exported
    assert hostile not in exported


def test_a_report_takes_as_many_queries_however_long_it_is(signed_in, author, library, paper):
    sentences = [f"Pier {number} is long." for number in range(40)]
    long = stored(author, library, " ".join(sentences), sentences)

    def queries(each):
        with CaptureQueriesContext(connection) as made:
            signed_in.get(f"{each.get_absolute_url()}print/")
        return len(made)

    queries(paper)
    assert queries(long) == queries(paper)
