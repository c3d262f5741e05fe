import socket
from datetime import timedelta

import pytest

from ori.dialogue.findings import Found
from outreach.compliance.consent import suppressed
from outreach.inbound import questions, replying
from outreach.models import Email, Lead, Message, Thread
from outreach.sending import emails
from outreach.threads import handover
from tenants.models import Membership, User
from tenants.scope import tenant_scope
from tests.outreach.phone import Phone, send_all
from tests.tenants.diary import CALLER


def test_asking_for_a_person_tells_the_team_and_silences_ori(agency):
    phone = Phone(agency)
    phone.says("Hi, I'm Dana Whitfield")
    assert "will be in touch" in phone.says("Can I talk to a real person?")
    email = Email.objects.get()
    assert (email.to, email.status) == (["team@agency.example"], "unsent")
    for fact in ("Dana Whitfield", CALLER, "Monday, March 1, 2027, 9:30 AM EST"):
        assert fact in email.body
    phone.wait(hours=11)
    assert phone.says("Hello?") == ""
    phone.wait(hours=1)
    assert "Hi, Dana" in phone.says("Hello?")


def test_an_owner_whose_account_is_shut_gets_no_more_email(plumbing):
    for name, is_active in [("here", True), ("gone", False)]:
        user = User.objects.create_user(name, f"{name}@example.com", is_active=is_active)
        Membership.objects.create(tenant=plumbing, user=user, role="owner")
    Phone(plumbing).says("Can I talk to a real person?")
    assert Email.objects.get().to == ["here@example.com"]


def test_each_of_a_colleague_s_messages_restarts_the_silence(agency, staff):
    phone = Phone(agency)
    phone.says("Human please")
    phone.wait(hours=11)
    handover.reply_as(staff, phone.thread, key="k", body="Alex here", now=phone.now)
    assert phone.says() == "Alex here"
    phone.wait(hours=11)
    assert phone.says("Hello?") == ""


def test_a_draft_in_progress_is_binned_even_if_the_thread_is_handed_back(
    agency, staff, monkeypatch
):
    phone = Phone(agency)

    def overtaken(question, job, **_):
        handover.reply_as(staff, phone.thread, key="k", body="Alex here", now=phone.now)
        handover.hand_back(phone.thread)
        return Found("We do.")

    monkeypatch.setattr(questions.replies, "look_up", overtaken)
    assert phone.says("Do you do logos?") == "Alex here"
    assert "Binned" in Message.objects.get(kind="reply").reason
    assert phone.thread.state == {}


def test_a_queued_reply_is_binned(agency):
    phone = Phone(agency)
    phone.writes("Hi")
    replying.answer(phone.thread, now=phone.now)
    handover.take_over(phone.thread, phone.now)
    assert phone.says() == ""


def test_bot_resumes_where_ori_left_off(agency):
    phone = Phone(agency)
    offer = phone.says("Can I book a call tomorrow?").partition("I have")[2]
    phone.says("I want to speak to someone")
    assert phone.says("is the bot there") == ""
    assert phone.says("Bot") == f"I'm back. I have{offer}"


def test_only_admin_numbers_mute_and_unmute(agency):
    customer, owner = Phone(agency), Phone(agency, agency.owner_number)
    Phone(agency, "+14165550177").writes("mute 416 555 0142")
    assert customer.says("Hi")
    assert "whole number" in owner.says("mute Dana")
    assert "Muted" in owner.says("Mute (416) 555-0142")
    customer.wait(days=2)
    assert customer.says("Hi") == customer.says("bot") == ""
    owner.says("unmute +14165550142")
    assert customer.says("Hi")


def test_email_goes_once_and_is_retried_while_the_server_is_down(agency, settings, mailoutbox):
    settings.EMAIL_HOST = "127.0.0.1"
    phone = Phone(agency)
    phone.says("Human please")
    working, settings.EMAIL_BACKEND = (
        settings.EMAIL_BACKEND,
        "django.core.mail.backends.smtp.EmailBackend",
    )
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = not_listening.getsockname()[1]
        emails.sweep(phone.now)
    assert "did not take it" in Email.objects.get().reason
    settings.EMAIL_BACKEND = working
    for minutes in (1, 6, 20):
        emails.sweep(phone.now + timedelta(minutes=minutes))
    assert [mail.to for mail in mailoutbox] == [["team@agency.example"]]


@pytest.fixture
def act(plumbing, member, client):
    Phone(plumbing).says("Hi <b>there</b>, I'm Dana")
    client.force_login(member)
    url = f"/admin/outreach/thread/{Thread.objects.get().pk}"

    def act(verb, **fields):
        return client.post(f"{url}/act/", {"verb": verb, **fields}, follow=True)

    return act


def test_the_inbox_takes_over_replies_and_hands_back(plumbing, act, client):
    assert "With a person" in act("take_over").text
    for _ in range(2):
        page = act("reply", body="Sam here", key="one-page").text
    assert "Hi &lt;b&gt;there" in page and Message.objects.filter(kind="staff").count() == 1
    for unsendable in (" ", "\u200b", "…" * 600):
        assert "must have from 1" in act("reply", body=unsendable).text
    assert "With Ori" in act("hand_back").text
    assert "Sam here" in client.get("/admin/outreach/thread/").text
    act("opt_out")
    assert suppressed(plumbing, CALLER)


def test_a_nul_in_an_address_or_a_form_is_not_an_error(act, client):
    assert "Sam here" in act("reply", body="Sam\0 here", key="\0").text
    assert "not a full phone number" in client.get("/studio/texts/?from=12%00").text
    assert client.get("/studio/texts/?business=no%00").status_code == 404


def test_viewers_and_other_businesses_cannot_act(act, rival, client):
    with tenant_scope(rival):
        theirs = Phone(rival).writes("Hi").thread_id
    assert client.post(f"/admin/outreach/thread/{theirs}/act/", {"verb": "mute"}).status_code == 404
    Membership.objects.update(role="viewer")
    assert act("take_over").status_code == 403
    assert client.post("/studio/texts/?from=4165550150", {"body": "Hi"}).status_code == 403


def test_the_studio_never_texts_anyone(plumbing, member, client, twilio):
    client.force_login(member)
    page = client.get("/studio/texts/").url
    client.post(page, {"body": "Hi"})
    thread = Thread.objects.get()
    replying.answer(thread, now=thread.active_at)
    send_all(thread.active_at)
    assert "How can I help?" in client.get(page).text
    assert Lead.objects.count() == 1 and twilio.requests == []
    assert "fictional" in client.post("/studio/texts/?from=4163921234", {"body": "STOP"}).text
    assert Thread.objects.count() == 1
