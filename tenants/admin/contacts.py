from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods, require_safe

from tenants.accounts.access import OWNERS
from tenants.admin.base import TenantAdmin, TenantTabularInline, local_time
from tenants.console import registry
from tenants.console.forms import TenantForm, to_e164
from tenants.console.navigation import Place, Section
from tenants.console.pages import require, show
from tenants.console.search import matching, searched_for
from tenants.customers import contacts
from tenants.models import Contact, Identity

AT_FIRST, MOST = 60, 1000
MOST_TO_MERGE = 20


class IdentityForm(TenantForm):
    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if given.get("kind") == Identity.Kind.PHONE and given.get("value"):
            try:
                given["value"] = to_e164(given["value"], self.business().region)
            except forms.ValidationError as error:
                self.add_error("value", error)
        return given


class IdentityInline(TenantTabularInline):
    model = Identity
    form = IdentityForm
    verbose_name_plural = "recognised by"
    hide_title = True


@admin.register(Contact)
class ContactAdmin(TenantAdmin):
    place = Place(
        Section.CUSTOMERS,
        "contacts",
        0,
        "Customers",
        hint="Whoever books, texts or leaves their details is added here. You can add one too.",
    )
    list_display = ["customer", "number", "address", local_time("created_at", "first seen")]
    list_display_links = None
    search_fields = ["name", "phone", "email", "address", "identities__value"]
    inlines = [IdentityInline]

    @admin.display(ordering="name")
    def customer(self, contact: Contact) -> str:
        marked = " (simulated)" if contact.is_simulated else ""
        return format_html(
            '<a class="text-link" href="{}">{}</a>{}', _url(contact), contact, marked
        )

    @admin.display(description="phone", ordering="phone")
    def number(self, contact: Contact) -> str | None:
        return contact.phone or _caller_id(contact) or None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contact]:
        return super().get_queryset(request).prefetch_related("identities")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.timeline_view)
        own = path("<int:pk>/timeline/", view, name="tenants_contact_timeline")
        view = self.admin_site.admin_view(self.merge_view)
        merging = path("<int:pk>/merge/", view, name="tenants_contact_merge")
        return [own, merging, *super().get_urls()]

    @method_decorator(require_safe)
    def timeline_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        contact = get_object_or_404(Contact.objects.prefetch_related("identities"), pk=pk)
        limit = MOST if "all" in request.GET else AT_FIRST
        entries = [entry for source in registry.timelines for entry in source(contact, limit + 1)]
        entries.sort(key=lambda entry: entry.at or contact.created_at, reverse=True)
        known = {"name": contact.name, "address": contact.address, "tenant": contact.tenant_id}
        known |= {"caller_number": _mobile(contact), "page_of": contact.pk}
        with timezone.override(contact.tenant.zone):
            return show(
                request,
                "customer",
                str(contact),
                contact=contact,
                identities=contact.identities.all(),
                phone=contact.phone or known["caller_number"],
                entries=entries[:limit],
                has_more=len(entries) > limit,
                book_url=reverse("admin:tenants_appointment_add", query=known),
                may_work=self.has_change_permission(request, contact),
                is_owner=self.may(request, OWNERS, contact),
            )

    @method_decorator(require_http_methods(["GET", "HEAD", "POST"]))
    def merge_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        contact = get_object_or_404(Contact, pk=pk)
        require(request, self.editors, contact.tenant)
        others = contact.tenant.contact_set.exclude(pk=pk)
        if request.method == "POST":
            picked = request.POST.get("other", "")
            if not (picked.isdecimal() and (other := others.filter(pk=picked).first())):
                messages.error(request, "Choose a customer from the list. Nothing was merged.")
                return redirect(request.get_full_path())
            contacts.merge(contact, other)
            self.log_change(request, contact, f"Merged in {other}.")
            messages.success(request, f"Merged. {contact} has both histories.")
            return redirect(_url(contact))
        if words := searched_for(request):
            alike = matching(words, self.search_fields)
        else:
            numbers = {contact.phone, *(each.value for each in contact.identities.all())} - {""}
            alike = Q(phone__in=numbers) | Q(identities__value__in=numbers)
            alike |= matching(contact.name, ["name"])
        found = others.filter(alike).distinct().prefetch_related("identities")[:MOST_TO_MERGE]
        return show(
            request, "merge", f"Merge into {contact}", contact=contact, others=found, words=words
        )

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        typed = request.POST
        if not (object_id and typed.get("notes")) or self.get_object(request, object_id):
            return super().changeform_view(request, object_id, *args, **kwargs)
        gone = "That customer has been merged into another or deleted, so nothing was saved."
        messages.error(request, f"{gone} Your notes were: {typed['notes']}")
        alike = {"q": typed.get("phone") or typed.get("name", "")}
        return redirect(reverse("admin:tenants_contact_changelist", query=alike))

    def save_model(self, request: HttpRequest, obj: Contact, form: Any, change: bool) -> None:
        obj.unverified = [each for each in obj.unverified if each not in form.changed_data]
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """A number that the office types is trusted, as one that is imported is."""
        super().save_related(request, form, formsets, change)
        contact = form.instance
        if not (contact.phone and "phone" in form.changed_data):
            return
        known_by = list(Identity.objects.filter(contact=contact).values_list("value", flat=True))
        if known_by and contact.phone not in known_by:
            still = f"Ori still recognises and texts {contact} by {', '.join(known_by)}."
            messages.warning(request, f"{still} If that is wrong, change it under Edit.")
        elif (first := contacts.recognise(contact, contact.phone)) != contact:
            shared = f"{first} has that number too. If they are one person, press Merge."
            messages.warning(request, shared)

    def response_post_save_add(self, request: HttpRequest, obj: Contact) -> HttpResponse:
        return redirect(_url(obj))

    response_post_save_change = response_post_save_add


def _caller_id(contact: Contact) -> str:
    phones = (each for each in contact.identities.all() if each.kind == Identity.Kind.PHONE)
    return next((each.value for each in phones), "")


def _mobile(contact: Contact) -> str:
    """With no caller ID, only a number that has been borne out is offered for texts."""
    return _caller_id(contact) or ("" if "phone" in contact.unverified else contact.phone)


def _url(contact: Contact) -> str:
    return reverse("admin:tenants_contact_timeline", args=[contact.pk])
