import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from outreach.campaigns.drafters import TEMPLATES
from outreach.models import Line, Pitch, PlaceSearch, Prospect
from tenants.models import Membership, User
from tenants.scope import across_tenants
from tests.outreach.campaigns.desk import DANA, RAJ, approve_all, draft, sheet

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


def test_an_unusable_upload_says_why(owner):
    page = owner.post(IMPORT, {"file": SimpleUploadedFile("a.csv", b"name\nDana")}).text
    assert "Nothing was imported: no row near its top" in page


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
