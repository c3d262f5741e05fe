import pytest
from django.urls import reverse

from calls.models import Widget
from knowledge.models import Document, Unanswered
from tenants.models import Membership
from tenants.scope import across_tenants, tenant_scope
from tests.calls.conversation.test_turns import ring, say
from tests.calls.widget.visitors import SITE, Visitor
from tests.outreach.phone import Phone

PAGE = reverse("admin:knowledge_unanswered_changelist")
TAUGHT = "Seniors get ten percent off labour."


@pytest.fixture
def owner(client, member):
    client.force_login(member)
    return client


def noted(tenant, text):
    with tenant_scope(tenant):
        return Unanswered.objects.create(tenant=tenant, text=text, source="calls.call:1")


def test_a_question_asked_on_every_channel_is_taught_once(shop, owner):
    visitor = Visitor(Widget.objects.create(tenant=shop, origins=[SITE]))
    say(ring(shop), "Do you have a senior discount?")
    Phone(shop).says("Is there a discount for seniors?")
    visitor.say("Do you give pensioners a discount?")
    say(ring(shop), "Do you speak Portuguese?")

    seniors, other = (card["group"] for card in owner.get(PAGE).context["cards"])
    assert (len(seniors.askings), other.question) == (3, "Do you speak Portuguese?")
    ticked = [each.pk for each in seniors.wordings]
    owner.post(PAGE, {"wording": ticked, "question": seniors.question, "answer": TAUGHT})

    assert TAUGHT in say(ring(shop), "Do you give pensioners a discount?").text
    assert TAUGHT in Phone(shop, "+14165550177").says("Do you do discounts for seniors?")
    assert TAUGHT in visitor.say("Do you have a senior discount?")["answer"]
    assert [card["group"] for card in owner.get(PAGE).context["cards"]] == [other]


def test_a_taught_price_is_said_with_its_question_and_can_be_taught_again(shop, owner, ask):
    question = "How much to install a sink?"
    for price in ("$210", "$230"):
        wording = noted(shop, question).pk
        owner.post(PAGE, {"wording": wording, "question": question, "answer": price})
    assert ask(question).text == "On the question “How much to install a sink”: $230."
    assert not ask("How much to install a bathtub?").is_sure


def test_an_answer_that_cannot_be_spoken_is_handed_back_as_text(plumbing, owner):
    asked = noted(plumbing, "<script>x()</script> Where is the form?")
    typed = {"wording": asked.pk, "question": "Where?", "answer": "At https://example.com/<b>"}
    page = owner.post(PAGE, typed).text
    assert "leave out links" in page and "example.com/&lt;b&gt;" in page
    assert "<script>x()" not in page and not Document.objects.exists()


def test_only_someone_who_works_there_may_teach_or_dismiss(plumbing, rival, owner, member):
    ours, theirs = noted(plumbing, "Is tea free?"), noted(rival, "Is coffee free?")
    assert "coffee" not in owner.get(PAGE).text
    owner.post(PAGE, {"wording": theirs.pk, "dismiss": ""})

    Membership.objects.update(role=Membership.Role.VIEWER)
    assert "Teach<" not in owner.get(PAGE).text
    assert owner.post(PAGE, {"wording": ours.pk, "dismiss": ""}).status_code == 403
    Membership.objects.update(role=Membership.Role.OWNER)
    owner.post(PAGE, {"wording": ours.pk, "dismiss": ""})
    with across_tenants():
        assert list(Unanswered.objects.all()) == [theirs]
