import json
from decimal import Decimal

import pytest
from django.forms import model_to_dict

from outreach.campaigns import places
from outreach.campaigns.prospecting import run_search
from outreach.campaigns.websites import Unusable, read_site
from outreach.compliance.consent import consent_for, opt_out
from outreach.models import PlaceSearch, Prospect
from tests.outreach.campaigns.launching import DANA, NOW
from tests.standins.google_places import GooglePlaces

RECORD = {
    "name": "Birchline Roofing",
    "address": {"addressLocality": "Toronto"},
    "aggregateRating": {"ratingValue": "4.7", "reviewCount": 31},
}
HOME = f"""<title>Home | Birchline</title>
<script type="application/ld+json">{json.dumps(RECORD)}</script>
<p>Serving the east end since 1994.</p><blockquote><p>We are hiring them again.</p></blockquote>
<a href="/contact">Contact</a><footer>Site by Pixel Co 416-555-0199</footer>"""
CONTACT = "<p>Fax: 416-555-0198</p><p>Call or text (416) 555-0151.</p>"


@pytest.fixture
def google(settings, monkeypatch):
    monkeypatch.setattr(places, "RETRY_AFTER_S", (0, 0))
    with GooglePlaces() as server:
        settings.GOOGLE_PLACES_URL, settings.GOOGLE_PLACES_KEY = server.url, server.key
        yield server


@pytest.fixture
def site(httpserver, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True

    def serve(contact=CONTACT, robots=""):
        for path, page in {"/": HOME, "/contact": contact, "/robots.txt": robots}.items():
            httpserver.expect_request(path).respond_with_data(page, content_type="text/html")
        return httpserver.url_for("/")

    return serve


def search(tenant, is_relevant=True):
    row = PlaceSearch.objects.create(tenant=tenant, query="roofers", is_relevant=is_relevant)
    run_search(row, now=NOW)
    return PlaceSearch.objects.get(pk=row.pk)


def test_only_the_place_id_comes_from_google(agency, google, site):
    place = google.add(
        "Google's Name",
        websiteUri=site() + "?utm_source=gmb",
        internationalPhoneNumber="+1 416-555-0177",
        rating=4.1,
        pureServiceAreaBusiness=True,
    )

    assert search(agency).results == {place["id"]: "added"}
    prospect = Prospect.objects.get()
    assert (prospect.place_id, prospect.number) == (place["id"], DANA)
    assert (prospect.business, prospect.rating) == ("Birchline Roofing", Decimal("4.7"))
    assert "1994" in prospect.about and "hiring" not in prospect.about
    assert "gmb" not in str(model_to_dict(prospect))
    assert google.requests[0][0] == ["places.id", "places.websiteUri", "nextPageToken"]
    evidence = consent_for(agency, DANA, NOW).evidence
    assert "/contact" in evidence and "Call or text (416) 555-0151" in evidence
    assert search(agency).results == {place["id"]: "already a prospect"}


def test_publication_is_no_consent_to_an_irrelevant_offer(agency, google, site):
    google.add("A", websiteUri=site())
    search(agency, is_relevant=False)

    assert Prospect.objects.exists() and consent_for(agency, DANA, NOW) is None


def test_an_opted_out_number_is_not_added(agency, google, site):
    opt_out(agency, DANA, reason="STOP", now=NOW)
    google.add("A", websiteUri=site())

    assert list(search(agency).results.values()) == ["its number has opted out"]


@pytest.mark.parametrize(
    "notice",
    [
        "No solicitation, please.",
        "We don't accept unsolicited messages.",
        "No sales calls.",
        "Do not use this number for marketing.",
        "Aucune sollicitation.",
    ],
)
def test_a_site_that_refuses_messages_gives_no_prospect(site, notice):
    with pytest.raises(Unusable, match="refuses"):
        read_site(site(f"{CONTACT}<p>{notice}</p>"), "CA")


def test_a_fax_or_a_designers_number_is_not_theirs(site):
    with pytest.raises(Unusable, match="no phone number"):
        read_site(site("<p>Fax: 416-555-0198</p>"), "CA")


def test_robots_txt_is_obeyed(site):
    with pytest.raises(Unusable, match="robots"):
        read_site(site(robots="User-agent: *\nDisallow: /contact"), "CA")


def test_a_site_on_a_private_address_is_not_read(site, settings, httpserver):
    url = site()
    settings.ORI_ALLOW_PRIVATE_URLS = False

    with pytest.raises(Unusable):
        read_site(url, "CA")
    assert httpserver.log == []


def test_every_page_is_read_through_a_rate_limit(agency, google):
    for number in range(70):
        google.add(f"Place {number}")
    google.fail_next(429, "RESOURCE_EXHAUSTED", times=2)

    done = search(agency)
    assert (len(done.results), done.problem) == (60, "")


def test_a_bad_key_or_a_spent_budget_is_reported(agency, google, settings):
    settings.GOOGLE_PLACES_KEY = "wrong"
    assert "API key not valid" in search(agency).problem

    agency.daily_budget = 0
    agency.save()
    assert "budget" in search(agency).problem
    assert google.requests == []
