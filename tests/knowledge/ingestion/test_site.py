import gzip
import re

import pytest
from werkzeug import Response

from knowledge.ingestion import web
from knowledge.ingestion.sources import add_source, open_collection
from knowledge.ingestion.sync import sync
from tests.knowledge.corpus import DRAINS, FROST, HEATERS, pdf


def page(text, *links, head=""):
    anchors = "".join(f'<a href="{link}">more</a>' for link in links)
    return f"<head>{head}</head><nav>{anchors}</nav><h2 id='top'>A</h2><h2 id='b'>B</h2><p>{text}"


class Website:
    """Serves `pages` on loopback: a string is HTML, and a number is a status."""

    def __init__(self, server, tenant):
        self.pages, self.asked = {}, []
        self.root = server.url_for("/").rstrip("/")
        self.collection = open_collection(tenant, "site")
        server.expect_request(re.compile(".*")).respond_with_handler(self.serve)

    def serve(self, request):
        self.asked.append(request.path)
        content = self.pages.get(request.path, 404)
        if isinstance(content, int):
            return Response(status=content)
        return Response(content, mimetype="text/html") if isinstance(content, str) else content

    def read(self, path="/", **options):
        return sync(add_source(self.collection, self.root + path, **options))

    def held(self):
        return {each.key.removeprefix(self.root) for each in self.collection.documents.all()}

    def sitemap(self, tag, *paths):
        entries = "".join(f"<url><loc> {self.root}{path} </loc></url>" for path in paths)
        return f'<{tag} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{tag}>'


@pytest.fixture
def site(httpserver, plumbing, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    return Website(httpserver, plumbing)


def moved(to):
    return Response(status=301, headers={"Location": to})


def test_a_private_address_is_never_asked_unless_the_operator_allows_it(site, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = False
    site.pages["/"] = page(HEATERS)
    [problem] = site.read().problems
    assert "private address" in problem
    assert site.asked == []


def test_a_crawl_stays_beneath_its_start_and_obeys_robots(site):
    links = ["a#part", "index.html", "secret", "sneaky", "hidden", "guide.pdf", "logo.png", "/shop"]
    site.pages = {
        "/robots.txt": Response("User-agent: *\nDisallow: /help/secret"),
        "/help": moved("/help/"),
        "/help/": page(HEATERS, *links, "mailto:a@example.com", "http://["),
        "/help/a": page(DRAINS, "./"),
        "/help/sneaky": moved("/help/secret"),
        "/help/hidden": page(FROST, "b", head='<meta name="robots" content="noindex,nofollow">'),
        "/help/guide.pdf": Response(pdf(("BodyText", FROST)), mimetype="application/pdf"),
    }
    site.pages["/help/index.html"] = site.pages["/help/"]

    assert site.read("/help").problems == []
    assert site.held() == {"/help/", "/help/a", "/help/guide.pdf"}
    assert not {"/help/secret", "/help/b", "/help/logo.png", "/shop"} & set(site.asked)
    assert site.collection.passages.get(text=DRAINS).url == f"{site.root}/help/a#b"
    assert site.collection.passages.get(page=1).url == f"{site.root}/help/guide.pdf#page=1"


def test_a_sitemap_gives_its_pages_and_no_others(site):
    site.pages = {
        "/sitemap.xml": Response(site.sitemap("sitemapindex", "/pages.xml.gz")),
        "/pages.xml.gz": Response(gzip.compress(site.sitemap("urlset", "/a", "/b").encode())),
        "/a": page(HEATERS, "/unlisted"),
        "/b": page(DRAINS),
        "/unlisted": page(FROST),
    }
    site.read("/sitemap.xml")
    assert site.held() == {"/a", "/b"}


def test_a_crawl_also_reads_the_sitemap_that_robots_names(site):
    site.pages = {
        "/robots.txt": Response(f"Sitemap: {site.root}/map.xml"),
        "/map.xml": Response(site.sitemap("urlset", "/unlinked")),
        "/": page(HEATERS),
        "/unlinked": page(DRAINS),
    }
    site.read()
    assert site.held() == {"/", "/unlinked"}


def test_a_resync_removes_what_has_gone_but_not_what_is_down(site):
    site.pages = {
        "/": page(HEATERS, "/hub", "/old"),
        "/hub": page(DRAINS, "/leaf"),
        "/leaf": page(FROST),
        "/old": page(f"Old. {FROST}"),
    }
    site.read()
    site.pages |= {"/hub": 503, "/old": 404}
    assert str(site.read()) == "2 unchanged, 1 removed, 1 failed"
    assert site.held() == {"/", "/hub", "/leaf"}

    site.pages["/robots.txt"] = 500
    assert "robots.txt could not be read" in site.read().problems[0]
    assert len(site.held()) == 3


def test_limits_on_pages_size_and_redirects_are_reported(site, monkeypatch):
    monkeypatch.setattr(web, "MAX_FILE_BYTES", 1000)
    site.pages = {
        "/": page(HEATERS, "/big", "/loop", "/beyond"),
        "/big": Response(gzip.compress(b"a" * 5000), headers={"Content-Encoding": "gzip"}),
        "/loop": moved("/loop"),
    }
    report = site.read(max_pages=3)
    assert [problem.split(": ")[1] for problem in report.problems] == [
        "it is too large",
        "it redirects too many times",
    ]
    assert "stopped at the limit of 3 pages" in report.notes[0]


def test_a_price_that_a_linked_sheet_strikes_or_hides_is_not_read(site):
    css = """.was { text-decoration: line-through } .old, .fade-in { display: none }
        .was::after { content: "</style>"; display: none }"""
    head = '<link rel="stylesheet" href="/gone.css"><link rel="stylesheet" href="theme.css?v=2">'
    prices = """A visit is <span class=was>$120</span> $99.
        <div><p class=old>A survey is $150.</p><p>A survey is $210.</p></div>
        <div><p class=fade-in>A new tap is $180, fitted.</p></div>"""
    site.pages = {
        "/": page(prices, "/more", head=head),
        "/more": page(f"{prices} And more.", head=head),
        "/theme.css": Response(css, mimetype="text/css"),
    }

    site.read()

    read = " ".join(site.collection.passages.values_list("text", flat=True))
    assert set(re.findall(r"\$\d+", read)) == {"$99", "$210", "$180"}
    assert site.asked.count("/theme.css") == 1
