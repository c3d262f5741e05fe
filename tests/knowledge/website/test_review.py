"""From an address in the console to a business that answers from what its owner accepted."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.core.cache import cache
from django_q.models import OrmQ
from werkzeug import Response

from knowledge.answering.customers.replies import look_up
from knowledge.ingestion.embedding import catch_up
from knowledge.models import Collection, Document
from knowledge.website import background
from ori.dialogue.readers.jobs import judge
from tenants.business.profile import services_of
from tenants.models import Tenant
from tenants.scope import across_tenants, tenant_scope

START = "/admin/businesses/new/website/"
MOBILE = {"owner_number": "905 555 0188"}


@pytest.fixture
def operator(client, staff):
    client.force_login(staff)
    return client


def read(client, address):
    """The page that follows, once the worker has done what was queued."""
    waiting = client.post(START, {"address": address}, follow=True)
    assert waiting["Refresh"] and "Reading" in waiting.text
    [task] = OrmQ.objects.all()
    assert task.func() == "knowledge.tasks.read_website"
    background.read(*task.args())
    task.delete()
    return client.get(waiting.redirect_chain[-1][0])


def submit(client, page, changes):
    """As a browser would. A change names a field, or unticks the row that begins with its words."""
    form = BeautifulSoup(page.text, "lxml").select_one("form.ori")
    data = {}
    for field in form.select("[name]"):
        if field.get("type") == "checkbox":
            is_unticked = field.get("aria-label", "").removeprefix("Keep ") in changes
            value = (
                field.get("value", "on") if field.has_attr("checked") and not is_unticked else None
            )
        elif field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        else:
            value = field.get("value", field.text)
        data.setdefault(field["name"], []).extend([] if value is None else [value])
    return client.post(page.wsgi_request.get_full_path(), data | changes)


def test_what_is_accepted_is_kept_and_answered_and_nothing_before(operator, site):
    page = read(operator, site.url.removeprefix("http://"))
    shown = BeautifulSoup(page.text, "lxml")
    sources = {each.q.text: each.a["href"] for each in shown.select(".source:has(q)")}
    assert sources["Mon–Fri 8am–5pm · Sat 9am–1pm · Sun Closed · 24/7 emergency line"] == site.url
    assert sources["Service call fee: $89"] == f"{site.url}pricing/"
    assert "/blog/" not in site.asked
    with across_tenants():
        assert not Tenant.objects.exists() and not Document.objects.exists()

    corrections = {
        "hours": "Mon-Thu 8-6",
        "Toilet repair": "",
        "Sump Pumps": "",
        "answers-0-answer": "All labour is guaranteed for five years.",
        "services-8-name": "Septic tanks",
        "services-8-booking": "decline",
    }
    assert "ready" in submit(operator, page, MOBILE | corrections).url
    with across_tenants():
        tenant = Tenant.objects.get()
    with tenant_scope(tenant):
        assert (tenant.name, tenant.call_out_fee) == ("Lakeshore Plumbing & Heating", "$89")
        assert "Milton" in tenant.towns and tenant.openinghours_set.count() == 4
        services = services_of(tenant)
        for collection in Collection.objects.all():
            catch_up(collection)
    booked = {each.name: each.booking for each in services}
    assert "Sump Pumps" not in booked and "Furnace replacement" not in booked
    for words, booking in [
        ("I want a new furnace", "estimate"),
        ("My furnace won't start", "book"),
        ("The septic tank needs pumping", "decline"),
    ]:
        assert booked[judge(words, services).service] == booking

    def told(question):
        return look_up(question, tenant_id=tenant.pk).text

    assert "five years" in told("Is your work guaranteed?")
    assert "$165 on weekdays and $215 on Saturday" in told("How much is drain cleaning?")
    assert "$140" not in told("How much is a toilet repair?")


def test_a_mistake_or_a_lost_reading_loses_nothing_that_was_typed(operator, site):
    page = read(operator, site.url)
    cache.clear()
    wrong = submit(operator, page, {"name": "Lakeshore", "prices-0-price": "", "hours": "often"})
    assert set(wrong.context["form"].errors) == {"owner_number", "hours"}
    assert "price" in wrong.context["review"].prices.formset.errors[0]
    with across_tenants():
        assert not Tenant.objects.exists()
    submit(operator, wrong, MOBILE | {"prices-0-price": "$1", "hours": "Mon 9-5"})
    with across_tenants():
        assert (Tenant.objects.get().name, Document.objects.count()) == ("Lakeshore", 4)


def test_what_a_site_does_not_say_is_owned_up_to_and_its_words_stay_text(operator, site):
    markup = "&lt;a id=planted&gt;"
    site.pages["/"] = (
        f"<title>{markup}</title><h2>Services</h2><li>Outlet repair<li>Ceiling fans"
        f"<h2>FAQ</h2><h3>Are you insured {markup}?</h3><p>Yes, {markup} and always open, 24/7."
    )
    page = read(operator, site.url)
    assert "planted" in page.text and not BeautifulSoup(page.text, "lxml").select("#planted")
    assert "These are usual hours for the trade" in page.text
    form = page.context["form"]
    assert (form["trade"].value(), form["hours"].value()) == (["electrical"], "Mon-Fri 08:00-17:00")
    assert "time_zone" in submit(operator, page, MOBILE).context["form"].errors


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({"/": 404}, "no such page"),
        ({"/": 403}, "HTTP 403"),
        ({"/robots.txt": 503}, "site: the server answered HTTP 503"),
        ({"/robots.txt": "User-agent: *\nDisallow: /"}, "robots.txt does not allow"),
        ({"/": "<div id=app></div><script src=app.js></script>"}, "almost no text"),
        ({"/": Response(b"GIF89a", mimetype="image/gif")}, "not a web page"),
        ({"/": ""}, "almost no text"),
    ],
)
def test_a_site_that_cannot_be_read_says_why_and_offers_the_trades(operator, site, pages, cause):
    site.pages |= pages
    page = read(operator, site.url)
    assert cause in page.context["problem"] and "?trade=plumbing" in page.text


def test_a_page_that_fails_is_passed_over(operator, site):
    site.pages["/pricing/"] = 500
    proposal = read(operator, site.url).context["proposal"]
    assert proposal.answers and not proposal.prices


def test_a_reading_that_never_ends_is_given_up(operator, site, monkeypatch):
    url = operator.post(START, {"address": site.url}).url
    monkeypatch.setattr(background, "PATIENCE", timedelta(0))
    assert "five minutes" in operator.get(url).context["problem"]
    background.read(*parse_qs(urlsplit(url).query)["of"])
    assert site.asked == []
    assert "expired" in operator.get(f"{url}%00").context["problem"]


def test_a_private_or_malformed_address_is_refused_at_once(operator, site, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = False
    for address, cause in [
        (site.url, "private address"),
        (site.url.replace("http", "ftp"), "must start with http"),
        ("", "Enter the site's address"),
        ("Lakeshore Plumbing", "Enter the site's address"),
    ]:
        assert cause in operator.post(START, {"address": address}).context["problem"]
    assert site.asked == [] and not OrmQ.objects.exists()


def test_only_staff_have_a_site_read(client, member, site):
    client.force_login(member)
    assert client.post(START, {"address": site.url}).status_code == 403
    assert client.post("/admin/businesses/new/review/").status_code == 403
