from django.conf import settings
from django.forms.models import model_to_dict
from django.urls import reverse
from django.utils.html import escape

from calls.models import Engagement, Exchange, Visit, Widget
from calls.widget.appearance import ink_on, script_tag
from knowledge.models import Collection
from tenants.models import Membership
from tenants.scope import tenant_scope
from tests.calls.widget.visitors import Visitor

ADD = reverse("admin:calls_widget_add")
SCRIPT = "<script>alert(1)</script>"


def form(tenant, **changes):
    return model_to_dict(Widget(tenant=tenant), exclude=["id", "privacy", "origins"]) | changes


def test_saving_a_widget_shows_its_tag_and_a_preview(client, member, plumbing):
    client.force_login(member)

    page = client.post(
        ADD, form(plumbing, origins="Pipes.example/about www.pipes.example"), follow=True
    )

    widget = Widget.objects.get()
    assert widget.origins == ["https://pipes.example", "https://www.pipes.example"]
    assert escape(script_tag(widget)) in page.text and settings.ORI_PUBLIC_URL in script_tag(widget)
    assert f'<iframe src="/embed/{widget.key}/preview/"' in page.text


def test_a_wildcard_or_another_businesss_documents_are_refused(client, staff, plumbing, rival):
    with tenant_scope(rival):
        theirs = Collection.objects.create(tenant=rival, name="Theirs", slug="theirs").pk
    client.force_login(staff)

    page = client.post(
        ADD, form(plumbing, origins="*.example", collections=[theirs], privacy=theirs)
    )

    assert set(page.context["adminform"].form.errors) == {"origins", "collections", "privacy"}
    ours = Widget.objects.create(tenant=plumbing)
    assert "Theirs" not in client.get(reverse("admin:calls_widget_change", args=[ours.pk])).text


def test_a_chat_is_read_as_text_by_members_and_deleted_by_an_owner(client, member, bare, rivals):
    visitor = Visitor(bare)
    visitor.ask(visitor.say(f"Hmm {SCRIPT}"), f"Why {SCRIPT}")
    Visitor(rivals).say("Hello")
    visit = Visit.objects.get()
    pages = [
        reverse("admin:calls_visit_changelist"),
        reverse("admin:calls_visit_change", args=[visit.pk]),
    ]
    delete = reverse("admin:calls_visit_delete", args=[visit.pk])
    client.force_login(member)
    Membership.objects.update(role=Membership.Role.VIEWER)

    for page in map(client.get, pages):
        assert escape(SCRIPT) in page.text and SCRIPT not in page.text and "Hello" not in page.text
    assert "<iframe" not in client.get(reverse("admin:calls_widget_change", args=[bare.pk])).text
    assert client.post(delete, {"post": "yes"}).status_code == 403

    Membership.objects.update(role=Membership.Role.OWNER)
    client.post(delete, {"post": "yes"})
    assert not (Exchange.objects.exists() or Engagement.objects.exists())


def test_text_contrasts_with_the_chosen_colour():
    assert [ink_on("#ffe600"), ink_on("#003366")] == ["#000000", "#ffffff"]
