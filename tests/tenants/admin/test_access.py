"""What each role may do in the admin. tests/isolation walks every page for what it may not."""

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import AnonymousUser
from django.core.files.base import ContentFile
from django.urls import reverse

from knowledge.models import Collection, Source
from outreach.models import Suppression
from tenants.accounts.access import scope_to_user
from tenants.admin.base import Guarded, TenantAdmin
from tenants.admin.operators import SuperuserOnly
from tenants.business.spend import reserve
from tenants.events import outbox
from tenants.models import (
    BlockedTime,
    Calendar,
    ChatModel,
    Contact,
    Membership,
    Scoped,
    TwilioAccount,
    User,
)
from tenants.scope import ScopeError, across_tenants, tenant_scope
from tests.api_keys import issue_key
from tests.tenants.diary import CALLER, at, book

PAGES = admin.site._registry
OPERATOR_PAGES = [model for model, page in PAGES.items() if isinstance(page, SuperuserOnly)]


def url(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def fill(tenant, word):
    with tenant_scope(tenant):
        booked = book(tenant, at(2, 13), name=word, job=word)
        outbox.deliver_pending(tenant)
        issue_key(tenant, word)
        reserve(tenant, 1, purpose=word)
        own = {"tenant": tenant}
        BlockedTime.objects.create(**own, starts_at=at(3, 8), ends_at=at(3, 9), reason=word)
        Suppression.objects.create(**own, number=CALLER, reason=word)
        ChatModel.objects.create(**own, url="https://chat.example", model=word, key="s3cret")
        TwilioAccount.objects.create(**own, account_sid="AC" + "2" * 32, auth_token="s3cret")
        Calendar.objects.create(
            **own, technician=booked.technician, kind="ics", secret="s3cret", last_error=word
        )


@pytest.fixture
def filled(plumbing, rival):
    fill(plumbing, "Ours")
    fill(rival, "Rival")


def test_every_admin_class_is_guarded():
    for model, page in PAGES.items():
        guard = TenantAdmin if issubclass(model, Scoped) else SuperuserOnly
        assert isinstance(page, guard), page
        assert all(issubclass(inline, Guarded | SuperuserOnly) for inline in page.inlines), page


def test_nothing_lingers_from_a_business_that_a_member_has_left(rival, member, client):
    with tenant_scope(rival):
        LogEntry.objects.log_actions(member.pk, [rival], 2)
    client.force_login(member)
    assert "Rival" not in client.get("/admin/").text


def test_a_role_holds_only_in_its_own_business(filled, rival, member, client):
    with tenant_scope(rival):
        Membership.objects.create(tenant=rival, user=member, role="viewer")
        contact = Contact.objects.get()
    client.force_login(member)
    assert "Rival" in client.get(url(Contact, "changelist")).text
    assert client.post(url(Contact, "change", contact.pk), {"name": "X"}).status_code == 403
    client.post(
        url(Contact, "changelist"),
        {"action": "delete_selected", "_selected_action": contact.pk, "post": "yes"},
    )
    added = client.post(url(Contact, "add"), {"tenant": rival.pk, "name": "X"})
    assert "tenant" in added.context["adminform"].form.errors
    with tenant_scope(rival):
        assert Contact.objects.get().name == "Rival"


def test_an_agent_handles_customers_but_not_settings(filled, plumbing, member, client):
    Membership.objects.update(role="agent")
    client.force_login(member)
    assert client.get(url(Contact, "add")).status_code == 200
    assert client.post(url(type(plumbing), "change", plumbing.pk)).status_code == 403
    assert client.get(url(Calendar, "add")).status_code == 403


def test_users_and_django_q_are_for_superusers(filled, member, staff, client):
    root = User.objects.create_superuser("root")
    for user, status in [(member, 403), (staff, 403), (root, 200)]:
        client.force_login(user)
        assert {client.get(url(model, "changelist")).status_code for model in OPERATOR_PAGES} == {
            status
        }
    assert client.get(url(User, "add")).status_code == 200
    assert client.get(url(User, "change", member.pk)).status_code == 200


def test_staff_see_every_business_each_in_its_own_time(filled, staff, client):
    client.force_login(staff)
    listing = client.get("/admin/tenants/appointment/").text
    assert "1:00 PM EST" in listing and "10:00 AM P" in listing


def test_a_superuser_can_delete_a_business_with_all_its_records(filled, rival, client):
    client.force_login(User.objects.create_superuser("root"))
    assert client.post(url(type(rival), "delete", rival.pk), {"post": "yes"}).status_code == 302
    with across_tenants():
        assert [contact.name for contact in Contact.objects.all()] == ["Ours"]


@pytest.mark.parametrize("from_the_list", [False, True])
def test_a_deleted_business_leaves_no_files(
    plumbing, rival, client, settings, tmp_path, from_the_list
):
    settings.MEDIA_ROOT = tmp_path
    for tenant in (plumbing, rival):
        with tenant_scope(tenant):
            shelf = Collection.objects.create(tenant=tenant, name="Manuals", slug="manuals")
            file = ContentFile(tenant.slug, "a.txt")
            Source.objects.create(tenant=tenant, collection=shelf, file=file)
    client.force_login(User.objects.create_superuser("root"))

    if from_the_list:
        ticked = {"action": "delete_selected", "_selected_action": rival.pk, "post": "yes"}
        client.post(url(type(rival), "changelist"), ticked)
    else:
        client.post(url(type(rival), "delete", rival.pk), {"post": "yes"})

    assert [file.read_text() for file in tmp_path.rglob("*.txt")] == [plumbing.slug]


def test_signing_in_takes_a_membership(member, client):
    member.set_password("open sesame")
    member.save()
    User.objects.create_user("stranger", password="open sesame")
    refused = client.post("/admin/login/", {"username": "stranger", "password": "open sesame"})
    assert "belongs to no business" in refused.text
    client.post("/admin/login/", {"username": "member", "password": "open sesame"})
    assert client.get("/admin/").status_code == 200


def test_an_anonymous_request_gets_no_scope(rf):
    request = rf.get("/")
    request.user = AnonymousUser()
    with pytest.raises(ScopeError):
        scope_to_user(lambda request: Contact.objects.exists())(request)
