import pytest
from django.utils import timezone

from outreach.models import Campaign, Pitch, Prospect, Thread
from outreach.sending.send import send
from outreach.threads import handover
from outreach.threads.lookup import thread_for
from tests.tenants.api.samples import CUSTOMER, client_for

STRANGER = "+14165550177"


@pytest.fixture
def api(plumbing):
    return client_for(plumbing)


@pytest.fixture
def thread(plumbing):
    thread = thread_for(plumbing, CUSTOMER)
    Thread.objects.update(last_heard_at=timezone.now())
    return thread


def post(api, path, **body):
    return api.post(f"/api/v1/{path}", body, "application/json")


def fate(api, queued):
    send(queued.json()["id"], now=timezone.now())
    return api.get(f"/api/v1/messages/{queued.json()['id']}").json()


def test_a_text_goes_by_the_send_path_and_an_opt_out_stops_even_one_queued(api, thread, twilio):
    assert fate(api, post(api, "messages", to=CUSTOMER, body="On our way."))["status"] == "sent"
    queued = post(api, "messages", to=CUSTOMER, body="Ten minutes.")
    assert [post(api, "suppressions", number=CUSTOMER).status_code for _ in "12"] == [201, 200]
    assert fate(api, queued)["reason"] == "This number has opted out of texts."
    assert [each["Body"] for each in twilio.messages] == ["On our way."]


def test_no_route_reaches_a_stranger(api, twilio):
    assert post(api, "messages", to=STRANGER, body="Buy!").json()["code"] == "not_a_customer"
    marketing = post(api, "messages", to=STRANGER, body="Buy!", marketing=True)
    assert fate(api, marketing)["reason"] == "No consent is on record for this number."
    reply = post(api, f"threads/{marketing.json()['thread_id']}/messages", body="Buy!")
    assert (reply.json()["code"], twilio.messages) == ("not_a_customer", [])


def test_a_reply_silences_ori_until_handed_back_but_a_notice_does_not(api, thread):
    def silent_until():
        return api.get(f"/api/v1/threads/{thread.pk}").json()["silent_until"]

    post(api, "messages", to=CUSTOMER, body="On our way.")
    assert silent_until() is None
    post(api, f"threads/{thread.pk}/messages", body="Sam here.")
    assert silent_until()
    post(api, f"threads/{thread.pk}/hand-back")
    assert silent_until() is None


def test_only_a_person_decides_whether_they_opted_out(api, thread):
    handover.pause(thread, timezone.now())
    assert post(api, f"threads/{thread.pk}/hand-back").status_code == 409
    assert api.get("/api/v1/threads?needs_person=true").json()["items"][0]["paused"]


def test_a_text_is_never_cut_to_fit_its_footer(api, thread):
    refused = post(api, "messages", to=CUSTOMER, body="x" * 1600, marketing=True)
    assert refused.json()["fields"][0]["field"] == "body"


def test_a_campaigns_figures_count_replies_only_after_contact(api, thread, plumbing):
    campaign = Campaign.objects.create(tenant=plumbing, name="Spring", offer="Drains.")
    added = [post(api, "prospects", number=each).json()["id"] for each in (CUSTOMER, STRANGER)]
    assert post(api, "prospects", number=CUSTOMER).json()["code"] == "already_exists"
    post(api, f"campaigns/{campaign.pk}/prospects", prospect_ids=added)
    Pitch.objects.update(contacted_at=timezone.now(), stage="contacted")

    def figures():
        [only] = api.get("/api/v1/campaigns").json()["items"]
        return only["prospects"], only["contacted"], only["replied"]

    assert figures() == (2, 2, 0)
    Thread.objects.update(last_heard_at=timezone.now())
    assert figures() == (2, 2, 1)
    api.delete(f"/api/v1/prospects/{added[1]}")
    assert (figures(), Prospect.objects.count()) == ((1, 1, 1), 1)
