"""The team's page, and the page that an invitation opens."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from tenants.accounts import members
from tenants.accounts.access import OWNERS, holds_role
from tenants.accounts.sign_in import SignInForm
from tenants.console import switcher
from tenants.console.businesses import for_one_business
from tenants.console.pages import posted, require, show
from tenants.models import MemberInvitation, Membership, Tenant, User
from tenants.scope import tenant_scope

ROLES = {
    Membership.Role.OWNER: "Changes settings and the team, and everything an agent does.",
    Membership.Role.AGENT: "Handles bookings, calls, texts and customers.",
    Membership.Role.VIEWER: "Looks, and changes nothing.",
}


class TeamForm(forms.Form):
    pk = forms.IntegerField(required=False)
    role = forms.ChoiceField(choices=Membership.Role.choices, required=False)
    name = forms.CharField(max_length=100, required=False)


class AccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["first_name", "email", "username"]
        labels = {"first_name": "Your name", "email": "Email"}
        help_texts = {"username": "", "email": "Optional. Owners are emailed about handovers."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].help_text = ""


@require_http_methods(["GET", "HEAD", "POST"])
@for_one_business
def team(request: HttpRequest, tenant: Tenant) -> HttpResponse:
    token = ""
    if request.method == "POST":
        try:
            token = _act(request, tenant, require(request, OWNERS, tenant))
        except members.Refused as refusal:
            messages.error(request, str(refusal))
        if not token:
            left = not tenant.membership_set.filter(user=request.user.pk).exists()
            return redirect("admin:index" if left and not request.user.is_staff else _url(tenant))
    may_manage = holds_role(request.user, OWNERS, tenant.pk)
    return show(
        request,
        "team",
        "Team",
        tenant=tenant,
        members=tenant.membership_set.select_related("user").order_by("pk"),
        invitations=may_manage and members.open_invitations(timezone.now()).filter(tenant=tenant),
        link=token and settings.ORI_PUBLIC_URL + reverse("admin:join", args=[token]),
        roles=ROLES,
        days=members.LASTS.days,
        may_manage=may_manage,
        action=_url(tenant),
    )


def _url(tenant: Tenant) -> str:
    return reverse("admin:team", query={"business": tenant.slug})


def _act(request: HttpRequest, tenant: Tenant, user: User) -> str:
    """Returns the token of a new invitation."""
    form, now = TeamForm(request.POST), timezone.now()
    if not form.is_valid():
        raise members.Refused("Choose a role, and keep the name under 100 characters.")
    pk, role, name = (form.cleaned_data[each] for each in ("pk", "role", "name"))
    match request.POST.get("verb"):
        case "invite" if role:
            return members.invite(tenant, role=role, name=name, by=user, now=now)
        case "revoke":
            members.revoke(get_object_or_404(tenant.memberinvitation_set, pk=pk), by=user, now=now)
            messages.success(request, "That link no longer works.")
        case "change" if role:
            members.change_role(get_object_or_404(tenant.membership_set, pk=pk), role, by=user)
            messages.success(request, "Role saved.")
        case "remove":
            members.remove(get_object_or_404(tenant.membership_set, pk=pk), by=user)
            messages.success(request, "Removed from the team.")
        case _:
            raise Http404
    return ""


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link uses nothing up, since a chat app's preview opens it too."""
    invitation = members.invitation_for(token, timezone.now())
    context = admin.site.each_context(request) | {"title": "Invitation", "invitation": invitation}
    if invitation is None:
        return render(request, "admin/console/join.html", context, status=410)
    given = posted(request)
    form: Any
    if request.user.is_authenticated:
        form = forms.Form(given)
    elif "existing" in request.GET:
        form = SignInForm(request, given)
    else:
        form = AccountForm(given, initial={"first_name": invitation.name})
    if form.is_valid():
        try:
            _join(request, invitation, form)
        except members.Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("admin:index")
    context |= {"form": form, "may": ROLES[Membership.Role(invitation.role)]}
    return render(request, "admin/console/join.html", context)


def _join(request: HttpRequest, invitation: MemberInvitation, form: forms.BaseForm) -> None:
    with tenant_scope(invitation.tenant), transaction.atomic():
        match form:
            case AccountForm():
                user = form.save()
            case SignInForm():
                user = form.get_user()
            case _:
                user = User.objects.get(pk=request.user.pk or 0)
        members.accept(invitation, user, timezone.now())
    login(request, user)
    request.session[switcher.SESSION_KEY] = invitation.tenant_id
    messages.success(request, f"Welcome to {invitation.tenant}.")
