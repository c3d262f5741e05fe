import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from outreach.compliance.consent import consent_for, end_consents, opt_out
from outreach.models import Consent, Line, Pitch, PlaceSearch, Prospect
from outreach.models.prospects import TEMPLATES
from tenants.models import Membership, User
from tenants.scope import across_tenants
from tests.outreach.campaigns.launching import DANA, RAJ, ZOE, approve_all, draft, sheet

IMPORT = "/admin/outreach/prospect/import_file/"


@pytest.fixture
def sign_in(client):
    def as_member_of(tenant, role=Membership.Role.OWNER):
        user = User.objects.create_user(f"{role}-{tenant.pk}")
        with across_tenants():
            Membership.objects.create(tenant=tenant, user=user, role=role)
        client.force_login(user)
        return client

    return as_member_of


@pytest.fixture
def owner(sign_in, agency):
    return sign_in(agency)


def review(campaign):
    return reverse("admin:outreach_campaign_review", args=[campaign.pk])


def test_an_upload_reports_each_row_left_out(owner, campaign):
    file = SimpleUploadedFile("list.csv", sheet(DANA, "<b>12</b>"))
    page = owner.post(IMPORT, {"file": file, "campaign": campaign.pk}).text

    assert "1 added, 1 left out." in page and "line 3: &quot;&lt;b&gt;12" in page
    assert campaign.pitches.get().prospect.number == DANA


@pytest.mark.parametrize(("answer", "result"), [("obey", "opted out"), ("ignore", "added")])
def test_a_doubtful_column_is_asked_about_and_the_import_finished(owner, campaign, answer, result):
    file = SimpleUploadedFile("a.csv", f"Phone,Notes\n{DANA},\n{RAJ},<b>No more texts".encode())
    page = owner.post(IMPORT, {"file": file, "campaign": campaign.pk})
    assert "Does “Notes” mean" in page.text and "“&lt;b&gt;No more texts”" in page.text
    assert campaign.pitches.count() == 1

    given = {"tenant": campaign.tenant_id, "upload": page.context["upload"], "column-0": answer}
    assert f"1 unchanged, 1 {result}." in owner.post(IMPORT, given).text
    assert campaign.pitches.count() == 1 + (answer == "ignore")
    assert "has expired" in owner.post(IMPORT, given, follow=True).text


def test_an_unusable_upload_says_why(owner):
    page = owner.post(IMPORT, {"file": SimpleUploadedFile("a.csv", b"name\nDana")}).text
    assert "Nothing was imported: its header" in page


def test_only_the_ticked_texts_are_approved_in_the_chosen_style(owner, campaign):
    draft(campaign, DANA, RAJ)
    first = campaign.pitches.first()
    page = owner.get(review(campaign)).text
    assert "Reply STOP to opt out." in page and "waits for approval" in page

    choice = {"do": "approve", "pitch": [first.pk], f"style-{first.pk}": "curious"}
    owner.post(review(campaign), choice)
    owner.post(review(campaign), {"do": "lines", "line": [first.pk]})

    assert campaign.pitches.filter(stage="ready").get().prospect.number == RAJ
    assert "Room for more work?" in campaign.pitches.first().opener
    assert Line.objects.exclude(approved_by=None).get().number == DANA


def test_each_card_gives_its_own_obstacle_for_no_more_queries(owner, campaign):
    def look():
        with CaptureQueriesContext(connection) as queries:
            cards = owner.get(review(campaign)).context["cards"]
        return [card.obstacle for card in cards], len(queries)

    draft(campaign, DANA)
    Line.objects.update(kind="mobile")
    look()
    _, for_one = look()
    draft(campaign, RAJ, ZOE)
    Line.objects.filter(number=RAJ).delete()
    end_consents(Consent.objects.filter(number=ZOE), timezone.now())

    (clear, unknown, withdrawn), for_three = look()
    assert clear == "" and "waits for approval" in unknown and "withdrawn" in withdrawn
    assert for_three <= for_one + 1  # Whether those of unknown type have ever texted.
    assert not Line.objects.filter(number=RAJ).exists()


@pytest.fixture
def record(owner):
    def in_the_console(**fields):
        form = {"number": DANA, "medium": "texts", "basis": "express", "evidence": "A signed form"}
        form |= {"given_at": "2024-05-01T09:00", **fields}
        return owner.post("/admin/outreach/consent/add/", form, follow=True).text

    return in_the_console


def test_the_same_evidence_typed_again_does_not_revive_a_consent(record):
    assert "allows nothing" not in record()
    end_consents(Consent.objects.all(), timezone.now())
    assert "allows nothing" in record()
    assert Consent.objects.get().has_ended(timezone.now())


def test_a_consent_typed_during_an_opt_out_does_not_wait_for_its_end(record, agency):
    opt_out(agency, DANA, reason="Asked", now=timezone.now())
    assert "allows nothing" in record()
    assert consent_for(agency, DANA, timezone.now()) is None


def test_a_consent_is_never_dated_ahead(record):
    record(given_at="2099-01-01T09:00")
    assert Consent.objects.get().given_at <= timezone.now()


def test_editing_the_wording_withdraws_approval_and_bad_wording_is_refused(owner, campaign):
    draft(campaign, DANA)
    approve_all(campaign)
    url = reverse("admin:outreach_campaign_change", args=[campaign.pk])
    form = {"name": "Spring", "offer": "We make sites", "per_hour": 5, "per_day": 9, **TEMPLATES}
    form |= {"follow_ups-TOTAL_FORMS": 0, "follow_ups-INITIAL_FORMS": 0}

    assert "The slots are" in owner.post(url, form | {"warm": "Hi {first}, {fact}"}).text
    assert "It needs {fact}" in owner.post(url, form | {"warm": "Hi {name}"}).text
    assert owner.post(url, form).url == review(campaign)
    assert campaign.pitches.get().stage == "drafting"


def test_a_reply_can_be_tried_without_sending(owner, campaign, facts):
    assert "$2,400" in owner.post(review(campaign), {"reply": "How much is it?"}).text


def test_prospects_are_listed_enrolled_and_deleted(owner, campaign):
    draft(campaign, DANA)
    Pitch.objects.all().delete()
    url, ticked = "/admin/outreach/prospect/", {"_selected_action": [Prospect.objects.get().pk]}

    owner.post(url, {"action": f"enrol_{campaign.pk}", **ticked})
    assert "Drafting" in owner.get(url).text
    owner.post(url, {"action": "delete_selected", "post": "yes", **ticked})
    assert not Prospect.objects.exists()


def test_a_places_search_needs_a_key(owner, settings):
    url = "/admin/outreach/placesearch/add/"
    assert "GOOGLE_PLACES_KEY" in owner.post(url, {"query": "roofers"}).text

    settings.GOOGLE_PLACES_KEY = "key"
    owner.post(url, {"query": "roofers"})
    page = owner.get(f"/admin/outreach/placesearch/{PlaceSearch.objects.get().pk}/change/")
    assert "Searching" in page.text


def test_a_viewer_or_another_business_cannot_approve(sign_in, campaign, rival):
    draft(campaign, DANA)
    approval = {"do": "approve", "pitch": [campaign.pitches.get().pk]}

    viewer = sign_in(campaign.tenant, Membership.Role.VIEWER)
    assert viewer.get(review(campaign)).status_code == 200
    assert viewer.post(review(campaign), approval).status_code == 403
    assert viewer.get(IMPORT).status_code == 403
    assert sign_in(rival).post(review(campaign), approval).status_code in {403, 404}
    assert campaign.pitches.get().stage == "ready"
