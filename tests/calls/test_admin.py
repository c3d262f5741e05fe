import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone
from redis import Redis

from calls.conversation.emergencies import raise_emergency
from calls.models import Call, SpeechService, Turn
from calls.voice import slots
from outreach.notices.roles import Role, notify
from tenants.models import Membership
from tenants.scope import across_tenants

WAV = b"RIFF" + bytes(range(100))


def url(name, *args):
    return reverse(f"admin:calls_{name}", args=args)


def make_call(tenant, *, live=False, **fields):
    fields = {"channel": "phone", "caller_number": "+14165550142"} | fields
    with across_tenants():
        return Call.objects.create(
            tenant=tenant, ended_at=None if live else timezone.now(), **fields
        )


@pytest.fixture(autouse=True)
def owner(client, member, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    client.force_login(member)


@pytest.fixture
def hand_overs(monkeypatch):
    asked = []
    monkeypatch.setattr(slots, "ask_to_hand_over", lambda *args: asked.append(args))
    return asked


def test_leads_messages_and_live_calls_are_each_one_click_away(client, plumbing, rival):
    lead = make_call(plumbing, disposition="abandoned", result={"job": "a leak"})
    missed = make_call(plumbing, disposition="abandoned", trouble="no_worker")
    message = make_call(plumbing, disposition="message", result={"name": "Maria Santos"})
    live = make_call(plumbing, live=True)
    make_call(plumbing, disposition="abandoned", result={"urgency": "routine"})
    make_call(plumbing, disposition="abandoned", result={"job": "a tap"}, caller_number="")
    make_call(rival, disposition="message")

    def listed(**query):
        return set(client.get(url("call_changelist"), query).context["cl"].result_list)

    assert listed(show="leads") == {lead, missed}
    assert listed(show="messages") == listed(q="santos") == {message}
    assert listed(show="live") == {live}
    assert len(listed()) == 6
    assert "Leads who hung up: 2" in client.get("/admin/").text


def test_the_list_takes_no_more_queries_for_more_calls(
    client, plumbing, django_assert_max_num_queries
):
    for _ in range(30):
        make_call(plumbing, live=True, result={"starts_at": "2027-03-01T15:00:00+00:00"})
    with django_assert_max_num_queries(25):
        assert "Mon 1 Mar, 10:00 AM" in client.get(url("call_changelist")).text


def test_a_calls_page_shows_each_turn_as_text(client, plumbing):
    call = make_call(plumbing, result={"name": "<i>Dana</i>"})
    Turn.objects.create(
        tenant=plumbing,
        call=call,
        at=timezone.now(),
        event={},
        rule="asks_price",
        heard="<b>How much?</b>",
        said="I can't quote prices.",
        latency_ms=412,
        refusals=[{"text": "<u>Only $49</u>", "rule": "price"}],
    )

    page = client.get(url("call_change", call.pk)).text

    for expected in ["asks_price", "412 ms", "&lt;b&gt;How much", "<del>&lt;u&gt;Only $49"]:
        assert expected in page
    assert "<i>Dana" not in page + client.get(url("call_changelist")).text


def test_a_calls_page_shows_only_its_own_texts(client, plumbing):
    call, other = make_call(plumbing), make_call(plumbing)
    notify(plumbing, Role.DISPATCH, key=f"call:{call.pk}:1", body="About this call")
    notify(plumbing, Role.DISPATCH, key=f"call:{other.pk}:1", body="About another")

    page = client.get(url("call_change", call.pk)).text

    assert "About this call" in page
    assert "About another" not in page


@pytest.mark.parametrize("kind", ["recording", "voicemail"])
def test_audio_can_be_sought_through_by_those_who_may_see_the_call(client, plumbing, kind):
    call = make_call(plumbing)
    address = url(f"call_{kind}", call.pk)
    assert client.get(address).status_code == 404
    getattr(call, kind).save("call.wav", ContentFile(WAV))

    assert address in client.get(url("call_change", call.pk)).text
    part = client.get(address, headers={"Range": "bytes=4-13"})
    assert (part.status_code, part.getvalue()) == (206, WAV[4:14])
    assert "no-store" in part["Cache-Control"]

    client.logout()
    assert client.get(address).status_code == 302


def test_nothing_of_another_business_can_be_seen_or_done(client, rival, staff, hand_overs):
    call = make_call(rival, live=True)
    with across_tenants():
        call.recording.save("call.wav", ContentFile(WAV))
        emergency = raise_emergency(call, summary="Gas at the rival's", now=timezone.now())

    assert client.get(url("call_change", call.pk)).status_code == 302
    assert client.get(url("call_recording", call.pk)).status_code == 404
    assert client.post(url("call_take_over", call.pk)).status_code == 404
    assert client.post(url("emergency_acknowledge", emergency.pk)).status_code == 404
    assert str(call.pk) not in client.get(url("call_live")).text
    assert "Gas at" not in client.get(url("emergency_changelist")).text
    assert hand_overs == []

    client.force_login(staff)
    assert str(call.pk) in client.get(url("call_live")).text
    assert client.get(url("call_recording", call.pk)).getvalue() == WAV


@pytest.mark.parametrize(
    ("role", "typed", "rung", "told"),
    [
        ("agent", "(416) 555-0101", "+14165550101", "will then ring"),
        ("owner", "416 555 0177", "+14165550177", "will then ring"),
        ("agent", "416 555 0177", None, "Choose one of"),
        ("owner", "416 555 0100", None, "forwards to Ori"),
        ("owner", "me", None, "Enter the full number"),
        ("viewer", "416 555 0101", None, "You may not do that"),
    ],
)
def test_taking_over(client, plumbing, hand_overs, role, typed, rung, told):
    Membership.objects.update(role=role)
    call = make_call(plumbing, live=True)

    response = client.post(url("call_take_over", call.pk), {"number": typed}, follow=True)

    assert told in response.text
    assert hand_overs == ([(call.pk, rung)] if rung else [])


def test_without_redis_taking_over_is_refused_in_words(client, plumbing, monkeypatch, tmp_path):
    monkeypatch.setattr(slots, "_redis", lambda: Redis.from_url(f"unix://{tmp_path}/gone"))
    button = url("call_take_over", make_call(plumbing, live=True).pk)

    assert "cannot be reached" in client.post(button, {"number": "416 555 0101"}, follow=True).text


def test_following_a_link_changes_nothing(client, plumbing):
    call = make_call(plumbing, live=True)
    emergency = raise_emergency(call, summary="Gas", now=timezone.now())

    assert client.get(url("call_take_over", call.pk)).status_code == 405
    assert client.get(url("emergency_acknowledge", emergency.pk)).status_code == 405


def test_acknowledging_stops_the_ringing_and_is_not_for_viewers(client, plumbing):
    emergency = raise_emergency(make_call(plumbing), summary="Gas", now=timezone.now())
    button = url("emergency_acknowledge", emergency.pk)
    assert "Emergencies: 1" in client.get("/admin/").text

    Membership.objects.update(role="viewer")
    assert button not in client.get(url("emergency_changelist")).text
    assert client.post(button).status_code == 403

    Membership.objects.update(role="agent")
    assert button in client.get(url("emergency_changelist")).text
    client.post(button)
    emergency.refresh_from_db()
    assert (emergency.acknowledged_by, emergency.next_ring_at) == ("member", None)
    assert "already acknowledged" in client.post(button, follow=True).text


def test_an_owner_chooses_one_hosted_service_a_job_and_never_sees_its_key_again(client, plumbing):
    form = {"job": "hearing", "provider": "deepgram", "api_key": "s3cret", "enabled": "on"}
    client.post(url("speechservice_add"), form)
    service = SpeechService.objects.get()

    assert (service.tenant, service.api_key) == (plumbing, "s3cret")
    assert "s3cret" not in client.get(url("speechservice_change", service.pk)).text
    assert "Switch it off first" in client.post(url("speechservice_add"), form).text

    Membership.objects.update(role="agent")
    assert client.post(url("speechservice_add"), form).status_code == 403
