from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from tenants.accounts import members, sign_in
from tenants.models import Change, MemberInvitation, Membership, User
from tenants.scope import tenant_scope

TEAM = "/admin/team/?business=demo-plumbing"


@pytest.fixture
def invite(owner):
    def invite(role="agent"):
        made = owner.post(TEAM, {"verb": "invite", "role": role, "name": "Alex"})
        return urlsplit(made.context["link"]).path

    return invite


def sign_up(link, username):
    password = "correct horse battery"
    return Client().post(link, {"username": username, "password1": password, "password2": password})


@pytest.mark.parametrize("role", ["owner", "agent", "viewer"])
def test_a_link_makes_one_member_once(invite, owner, role):
    link = invite(role)
    assert link not in owner.get(TEAM).text
    assert link.split("/")[-2] not in str(MemberInvitation.objects.values())
    assert Client().get(link).status_code == 200
    joined = sign_up(link, "alex")
    assert joined.client.get("/admin/").status_code == 200
    assert sign_up(link, "mallory").status_code == 410
    assert Membership.objects.get(user__username="alex").role == role
    assert not User.objects.filter(username="mallory").exists()
    assert [change.who for change in Change.objects.all()] == ["alex", "member"]


def test_two_who_opened_one_link_cannot_both_use_it(invite):
    now = timezone.now()
    invitation = members.invitation_for(invite().split("/")[-2], now)
    members.accept(invitation, User.objects.create_user("first"), now)
    with pytest.raises(members.Refused):
        members.accept(invitation, User.objects.create_user("second"), now)


def test_a_link_dies_when_revoked_expired_or_its_maker_is_demoted(invite, owner, become):
    revoked, expired, orphaned = invite(), invite(), invite()
    first, second, _ = MemberInvitation.objects.order_by("pk")
    owner.post(TEAM, {"verb": "revoke", "pk": first.pk})
    second.expires_at -= members.LASTS + timedelta(seconds=1)
    second.save()
    assert [Client().get(link).status_code for link in (revoked, expired, orphaned)] == [
        410,
        410,
        200,
    ]
    become("agent")
    assert sign_up(orphaned, "alex").status_code == 410


def test_someone_with_an_account_joins_with_it(invite, owner):
    link = invite("viewer")
    assert "already belong" in owner.post(link).text
    User.objects.create_user("alex", password="open sesame")
    for password, status in [("wrong", 200), ("open sesame", 302)]:
        given = {"username": "alex", "password": password}
        assert Client().post(f"{link}?existing", given).status_code == status
    assert sorted(Membership.objects.values_list("role", flat=True)) == ["owner", "viewer"]


def test_wrong_passwords_count_here_as_they_do_at_the_sign_in_page(invite):
    link = f"{invite()}?existing"
    User.objects.create_user("alex", password="open sesame")
    for _ in range(sign_in.AT_AN_ACCOUNT_FROM_A_NETWORK):
        Client().post(link, {"username": "alex", "password": "wrong"})
    for page in (link, "/admin/login/"):
        right = Client().post(page, {"username": "alex", "password": "open sesame"})
        assert sign_in.TOO_MANY in right.text


def test_the_last_owner_stays(owner, plumbing):
    mine = Membership.objects.get()
    for verb in ["change", "remove"]:
        refused = owner.post(TEAM, {"verb": verb, "pk": mine.pk, "role": "viewer"}, follow=True)
        assert "needs an owner" in refused.text
    Membership.objects.create(tenant=plumbing, user=User.objects.create_user("b"), role="owner")
    owner.post(TEAM, {"verb": "remove", "pk": mine.pk})
    assert [each.user.username for each in Membership.objects.all()] == ["b"]


def test_only_that_businesss_owners_manage_its_team(owner, member, rival, become):
    with tenant_scope(rival):
        theirs = Membership.objects.create(tenant=rival, user=member, role="agent")
    assert owner.post(TEAM, {"verb": "change", "pk": theirs.pk, "role": "owner"}).status_code == 404
    asking = {"verb": "invite", "role": "owner"}
    assert owner.post("/admin/team/?business=rival", asking).status_code == 403
    become("viewer")
    assert owner.post(TEAM, asking).status_code == 403
