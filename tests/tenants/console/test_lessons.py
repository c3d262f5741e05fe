"""An owner corrects a reading, and that business alone reads such words their way."""

import lxml.html
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from calls.models import Call, Load, Turn
from calls.studio.panels import live_update
from ori.dialogue.readers import classifier
from ori.dialogue.readers.classifier import Topic, classify, labels
from ori.dialogue.readers.optout import hear_optout
from outreach.models import Prospect
from tenants.business import lessons
from tenants.business.lessons import lessons_of
from tenants.business.sandbox import sandbox_copy
from tenants.console import corrections
from tenants.models import Change, Lesson, Membership, User
from tenants.scope import across_tenants, tenant_scope
from tests.outreach.phone import Phone

WORDS = "the wine cellar cooler is making a rattling noise"
SAID = f"This is Ida Brackenbury at 42 Hawthorn Avenue, {WORDS}"
PARAPHRASE = "Our wine cellar's cooler keeps rattling."
ADD = "admin:tenants_lesson_add"


@pytest.fixture(autouse=True)
def signed_in(client, member):
    client.force_login(member)


def hears(tenant, words=SAID, call=None):
    call = call or Call.objects.create(tenant=tenant, channel="phone", ended_at=timezone.now())
    step = {"at": timezone.now(), "event": {}, "rule": "noted", "said": "I see."}
    return Turn.objects.create(tenant=tenant, call=call, heard=words, **step)


def call_page(turn):
    return reverse("admin:calls_call_change", args=[turn.call_id])


def thread_page(phone):
    return reverse("admin:outreach_thread_change", args=[phone.thread.pk])


def links_on(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return lxml.html.fromstring(response.text).xpath("//a[text()='Correct']/@href")


def form_on(client, url):
    page = lxml.html.fromstring(client.get(url).text)
    return dict(page.xpath("//form[.//textarea[@name='text']]")[0].form_values())


def submit(client, url, **changes):
    return client.post(url, form_on(client, url) | changes, follow=True)


def urgency(tenant, words=PARAPHRASE):
    return classify(Topic.URGENCY, words, lessons_of(tenant)).best


def test_a_correction_on_a_call_holds_for_that_business_alone(client, plumbing, rival):
    turn = hears(plumbing)
    [link] = links_on(client, call_page(turn))
    assert "Ori reads it now as: Not urgent." in client.get(link).text
    assert urgency(plumbing) == "routine"

    back = submit(client, link, text=WORDS, urgency="pressing")

    assert back.redirect_chain == [(call_page(turn), 302)] and "from now on" in back.text
    saved = Lesson.objects.values_list("topic", "text", "label", "taught_by")
    assert list(saved) == [("urgency", WORDS, "pressing", "member")]
    [listing] = lxml.html.fromstring(client.get(link).text).xpath("//a[text()='Lessons']/@href")
    assert WORDS in client.get(listing).text
    assert urgency(plumbing) == "pressing"
    assert urgency(plumbing, "I'd like a quote for a new bathroom") == "routine"
    with across_tenants():
        assert urgency(rival) == "routine"
    assert Change.objects.get().what == "Taught. How urgent it is → Urgent for another reason"


def test_a_later_correction_replaces_the_earlier(client, plumbing):
    [link] = links_on(client, call_page(hears(plumbing, WORDS)))
    submit(client, link, urgency="pressing")
    assert form_on(client, link)["urgency"] == "pressing"
    submit(client, link, urgency="routine")
    assert Lesson.objects.get().label == urgency(plumbing) == "routine"


def test_what_was_left_alone_is_not_saved_whatever_was_taught_meanwhile(client, plumbing):
    [link] = links_on(client, call_page(hears(plumbing, WORDS)))
    older_tab = form_on(client, link)
    submit(client, link, urgency="pressing")
    assert "nothing was saved" in client.post(link, older_tab, follow=True).text
    assert Lesson.objects.get().label == "pressing"


def test_a_guess_can_be_confirmed(client, plumbing, monkeypatch):
    monkeypatch.setattr("tenants.console.corrections.SURE", 1.1)
    [link] = links_on(client, call_page(hears(plumbing, WORDS)))
    assert "Its best guess: Not urgent." in client.get(link).text
    submit(client, link, urgency="routine")
    assert Lesson.objects.get().label == "routine"


@pytest.mark.parametrize(
    "wrong", [{"text": " \n"}, {"text": "a" * 501}, {"text": "a\0"}, {"remark": "gas"}]
)
def test_bad_input_is_sent_back_and_can_be_put_right(client, plumbing, wrong):
    [link] = links_on(client, call_page(hears(plumbing, WORDS)))
    refused = submit(client, link, urgency="pressing", **wrong)
    assert 'role="alert"' in refused.text and not Lesson.objects.exists()
    again = lxml.html.fromstring(refused.text).xpath("//form[.//textarea]")[0]
    client.post(link, dict(again.form_values()) | {"text": WORDS, "remark": ""})
    assert Lesson.objects.get().label == "pressing"


def test_a_lesson_with_no_words_in_it_spoils_no_other_reading(client, plumbing):
    [link] = links_on(client, call_page(hears(plumbing, WORDS)))
    submit(client, link, text="?!", urgency="fire")
    assert classify(Topic.URGENCY, PARAPHRASE, lessons_of(plumbing)).sure(0.5) == "routine"


def test_a_thread_asks_about_opt_outs_and_a_prospects_about_their_reply(client, plumbing):
    phone = Phone(plumbing)
    phone.says("We are all squared away with our phones")
    [link] = links_on(client, thread_page(phone))
    assert {"optout", "prospect"} & set(form_on(client, link)) == {"optout"}
    Prospect.objects.create(tenant=plumbing, number=phone.number)

    back = submit(client, link, optout="stop", prospect="not_now")

    assert back.redirect_chain == [(thread_page(phone), 302)]
    alike, taught = "we're squared away with the phones", lessons_of(plumbing)
    assert classify(Topic.OPTOUT, alike, taught).best == "stop"
    assert classify(Topic.PROSPECT, alike, taught).best == "not_now"
    reply = phone.thread.messages.exclude(kind="inbound").first()
    assert client.get(reverse("admin:outreach_thread_correct", args=[reply.pk])).status_code == 404


def test_stop_counts_whatever_is_taught(client, plumbing):
    submit(client, f"{reverse(ADD)}?tenant={plumbing.pk}", text="STOP", reading="optout:ordinary")
    assert lessons_of(plumbing) and hear_optout("STOP", lessons_of(plumbing))


@pytest.mark.parametrize("role", ["agent", "viewer"])
def test_only_owners_and_staff_teach(client, plumbing, rival, member, staff, role):
    phone = Phone(plumbing)
    phone.writes("Hello")
    pages = [call_page(hears(plumbing)), thread_page(phone)]
    client.force_login(staff)
    links = [link for page in pages for link in links_on(client, page)]
    submit(client, links[0], urgency="pressing")
    lesson = reverse("admin:tenants_lesson_change", args=[Lesson.objects.get().pk])
    Membership.objects.update(role=role)
    with tenant_scope(rival):
        Membership.objects.create(tenant=rival, user=member, role="owner")
    client.force_login(member)

    assert len(links) == 2 and not any(links_on(client, page) for page in pages)
    for url in [*links, lesson]:
        assert client.post(url, {"text": WORDS, "urgency": "fire"}).status_code == 403
    assert "Urgent for another reason" in client.get(lesson).text


def test_a_freight_call_is_not_corrected(client, plumbing):
    rates = {"anchor": 40_000, "concession": 42_000, "ceiling": 45_000}
    load = Load.objects.create(tenant=plumbing, tonnes=15, loading_on=timezone.localdate(), **rates)
    turn = hears(plumbing, call=Call.objects.create(tenant=plumbing, channel="typed", load=load))
    assert not links_on(client, call_page(turn))
    assert client.get(reverse("admin:calls_call_correct", args=[turn.pk])).status_code == 404


def test_the_studio_has_no_links(client, plumbing):
    assert "Correct" not in live_update(hears(plumbing).call)["panels"]["transcript"]
    phone = Phone(plumbing, "+14165550142")
    phone.writes("Is anybody there")
    studio = client.get("/studio/texts/", {"business": plumbing.slug, "from": phone.number}).text
    assert "Is anybody there" in studio and ">Correct<" not in studio


def test_the_links_cost_no_queries_and_no_reading(client, plumbing, monkeypatch):
    turn, phone = hears(plumbing), Phone(plumbing)
    phone.writes("Hello")
    pages = [call_page(turn), thread_page(phone)]

    def counts():
        with monkeypatch.context() as patch, CaptureQueriesContext(connection) as queries:
            patch.delattr(classifier, "_odds")
            return sum(len(links_on(client, page)) for page in pages), len(queries)

    counts()
    _, few = counts()
    for _ in range(3):
        hears(plumbing, call=turn.call)
        phone.writes("Hello")
    assert counts() == (8, few)


def test_lessons_are_added_edited_and_deleted_under_settings(client, plumbing):
    listing, add = reverse("admin:tenants_lesson_changelist"), reverse(ADD)
    assert listing in client.get(reverse("admin:settings")).text
    for label in ("flood", "pressing"):
        listed = submit(client, add, text=WORDS, reading=f"urgency:{label}")
    assert WORDS in listed.text and urgency(plumbing) == "pressing"

    lesson = Lesson.objects.get()
    change = reverse("admin:tenants_lesson_change", args=[lesson.pk])
    submit(client, change)
    submit(client, change, text=PARAPHRASE, reading="urgency:outage")
    assert urgency(plumbing) == "outage"
    client.post(reverse("admin:tenants_lesson_delete", args=[lesson.pk]), {"post": "yes"})

    assert urgency(plumbing) == "routine"
    assert [each.what for each in Change.objects.order_by("id")] == [
        "Taught. How urgent it is → Urgent: flooding",
        "Deleted.",
        "Taught. How urgent it is → Urgent for another reason",
        "Words edited.\nTaught. How urgent it is → Urgent: no heat, water or power",
        "Deleted.",
    ]
    assert not Change.objects.filter(subject__icontains="wine").exists()


def test_the_newest_are_read_in_one_query_and_by_a_sandbox(
    plumbing, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(lessons, "MOST", 2)
    for text in "abc":
        Lesson.objects.create(tenant=plumbing, topic="urgency", text=text, label="fire")
    twin = sandbox_copy(plumbing)
    with tenant_scope(twin), django_assert_num_queries(1):
        assert [each.text for each in lessons_of(twin)] == ["c", "b"]
    with across_tenants():
        twin.delete()


def test_lessons_go_with_their_business(client, plumbing):
    submit(client, reverse(ADD), text=WORDS, reading="urgency:flood")
    client.force_login(User.objects.create_superuser("root"))
    client.post(reverse("admin:tenants_tenant_delete", args=[plumbing.pk]), {"post": "yes"})
    assert not Lesson.objects.exists()


@pytest.mark.parametrize("topic", corrections.QUESTIONS)
def test_every_label_has_plain_words(topic):
    assert set(labels(topic)) <= set(corrections.ANSWERS[topic])
