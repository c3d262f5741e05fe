from calls.models import Call, SpeechService
from outreach.models import Message, Thread
from tenants.models import Change, Contact, Membership
from tenants.scope import tenant_scope
from tests.tenants.console.rows import busy_customer, words

CHANGES = "/admin/tenants/change/"


def test_an_edit_is_recorded_with_its_values_but_never_a_secret(owner, plumbing):
    hosted = SpeechService.objects.create(
        tenant=plumbing, job="hearing", provider="deepgram", model="a", api_key="old"
    )
    page = f"/admin/calls/speechservice/{hosted.pk}/change/"
    shown = {field.name: field.value() for field in owner.get(page).context["adminform"].form}
    given = {name: value for name, value in shown.items() if value not in (None, False)}
    assert owner.post(page, given | {"model": "b", "api_key": "s3cret"}).status_code == 302
    change = Change.objects.get()
    assert change.who == "member" and "a → b" in change.what and "replaced" in change.what
    assert "s3cret" not in change.what and "old" not in change.what


def test_custom_actions_are_recorded_once_and_only_when_they_change_something(owner, plumbing):
    busy_customer(plumbing, "Dana")
    Change.objects.all().delete()
    failed = Message.objects.get(status="failed")
    for _ in range(2):
        owner.post(
            "/admin/outreach/message/", {"action": "mark_checked", "_selected_action": failed.pk}
        )
    call = Call.objects.get(disposition="message")
    owner.post("/admin/calls/call/", {"action": "mark_followed_up", "_selected_action": call.pk})
    owner.post(f"/admin/outreach/thread/{Thread.objects.get().pk}/act/", {"verb": "mute"})
    owner.post(f"/admin/tenants/contact/{Contact.objects.get().pk}/delete/", {"post": "yes"})
    assert [(change.kind, change.what) for change in Change.objects.reverse()] == [
        ("Text", "Mark as checked."),
        ("Call", "Mark as followed up."),
        ("Thread", "Muted."),
        ("Contact", "Deleted."),
    ]


def test_only_owners_read_it_and_only_where_they_are_owners(owner, member, plumbing, rival, become):
    busy_customer(plumbing, "Dana")
    busy_customer(rival, "Robin")
    with tenant_scope(rival):
        Membership.objects.create(tenant=rival, user=member, role="agent")
    page = words(owner.get(CHANGES))
    assert "Dana" in page and "Robin" not in page
    assert owner.post(f"{CHANGES}{Change.objects.get().pk}/delete/").status_code == 403
    become("agent")
    assert owner.get(CHANGES).status_code == 403
