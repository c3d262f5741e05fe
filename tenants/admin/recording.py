"""Puts whatever an admin class changes into the record of changes."""

from collections.abc import Callable, Collection, Iterator
from functools import wraps
from typing import Any

from django import forms
from django.contrib.admin import helpers
from django.http import HttpRequest
from django.utils.text import capfirst

from tenants.accounts import audit
from tenants.accounts.access import WORKERS, holds_role
from tenants.console.forms import SecretInput
from tenants.console.repeated_forms import noticing_writes
from tenants.console.stale_forms import in_words
from tenants.console.switcher import switcher
from tenants.models import Scoped, Tenant


class Edits(list[Any]):
    """Django's own change message, which names fields, along with the values for owners to read."""

    in_words = ""


class Recorded:
    """Mixed into an admin class. A POST that writes and says nothing is recorded by its name."""

    model: Any

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        audit.record(obj, message if isinstance(message, str) else "Added.", by=request.user)
        return super().log_addition(request, obj, message)  # type: ignore[misc]

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        if words := getattr(message, "in_words", message):
            audit.record(obj, str(words), by=request.user)
        return super().log_change(request, obj, message)  # type: ignore[misc]

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            audit.record(row, "Deleted.", by=request.user)
        return super().log_deletions(request, queryset)  # type: ignore[misc]

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Edits:
        edits = Edits(super().construct_change_message(request, form, formsets, add))  # type: ignore[misc]
        inlines = (line for formset in formsets or () for line in _edits_in(formset))
        edits.in_words = "" if add else "\n".join([*edits_to(form), *inlines])
        return edits

    @property
    def urls(self) -> list[Any]:
        patterns: list[Any] = self.get_urls()  # type: ignore[attr-defined]
        for pattern in patterns:
            # The stock change form always says what it did, even when that is nothing.
            if not (pattern.name or "").endswith("_change"):
                pattern.callback = self._watched(pattern.callback)
        return patterns

    def _watched(self, view: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(view)
        def recorded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method != "POST":
                return view(request, *args, **kwargs)
            with audit.watching() as changes, noticing_writes() as writes:
                response = view(request, *args, **kwargs)
            if writes and not changes and response.status_code < 400:
                self._record_by_name(request, kwargs.get("object_id") or kwargs.get("pk"))
            return response

        return recorded

    def _record_by_name(self, request: HttpRequest, pk: Any) -> None:
        what = self._name_of_action(request)
        ticked = [pk] if pk else request.POST.getlist(helpers.ACTION_CHECKBOX_NAME)
        rows: list[Scoped] = list(self.model.objects.filter(pk__in=ticked))
        if not pk:  # An action skips the rows of a business in which they only look.
            rows = [row for row in rows if self.may(request, self.editors, row)]  # type: ignore[attr-defined]
        if request.POST.get("select_across") == "1":
            what += ", on every row of the list"
        if not rows:
            what = f"{capfirst(self.model._meta.verbose_name_plural)}: {what}"
            named = request.POST.get("tenant", "")
            business = Tenant.objects.filter(pk=named).first() if named.isdecimal() else None
            business = business or switcher(request)["current"]
            rows = [business] if business and holds_role(request.user, WORKERS, business.pk) else []
        for row in rows:
            audit.record(row, f"{what}.", by=request.user)

    def _name_of_action(self, request: HttpRequest) -> str:
        meta, match = self.model._meta, request.resolver_match
        name = ((match and match.url_name) or "").removeprefix(
            f"{meta.app_label}_{meta.model_name}_"
        )
        if name == "changelist":
            name = request.POST.get("action", "edited in the list")
        words = getattr(getattr(self, name, None), "short_description", None) or name
        if (verb := request.POST.get("verb", "")).isidentifier():
            words = f"{words}: {verb}"
        return str(capfirst(str(words).replace("_", " ")))


def edits_to(form: forms.BaseForm, *, leaving: Collection[str] = ()) -> Iterator[str]:
    for name in (each for each in form.changed_data if each not in leaving):
        field = form[name]
        if isinstance(field.field, SecretInput) or field.widget_type == "password":
            yield f"{field.label} replaced."
        else:
            was, now = field.initial, form.cleaned_data.get(name)
            if isinstance(now, str) and now.replace("\r\n", "\n") == was:
                continue  # Browsers post their own line endings.
            yield f"{field.label}: {in_words(field.field, was)} → {in_words(field.field, now)}"


def _edits_in(formset: Any) -> Iterator[str]:
    kind = formset.model._meta.verbose_name
    yield from (f"Added {kind}: {row}" for row in formset.new_objects)
    yield from (f"Removed {kind}: {row}" for row in formset.deleted_objects)
    changed = [row for row, _ in formset.changed_objects]
    for form in formset.initial_forms:
        if form.instance in changed:
            yield from (f"{capfirst(kind)} ({form.instance}). {edit}" for edit in edits_to(form))
