"""Two people may have the same form open. Saving one must not undo what the other has saved.

A page carries a digest of each value that it showed. A field that was left alone keeps whatever
is stored by the time of saving, and one that both people changed is handed back.
"""

import json
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from hashlib import blake2s
from typing import Any

from django import forms
from django.db import connection
from django.http import HttpRequest
from django.utils import dateformat, timezone
from django.utils.text import Truncator

SHOWN = "_shown"
CLASH = "Someone else has just changed this to “{}”. Save again to replace that with yours."


class Merging(forms.BaseForm):
    """Mixed into a form whose page has a hidden `SHOWN` input, filled by `shown_by`."""

    @cached_property
    def shown(self) -> dict[str, str]:
        """By field name. Before the form is posted, that is what is stored."""
        if not self.is_bound:
            return {name: self._stored_digest(name) for name in self._comparable()}
        try:
            page = dict(json.loads(self.data.get(SHOWN, "")))
        except (TypeError, ValueError):
            return {}
        named = {name: page.get(self.add_prefix(name)) for name in self._comparable()}
        return {name: digest for name, digest in named.items() if digest}

    def edited(self) -> list[str]:
        """The fields that this person changed, whatever has been stored since."""
        return [name for name, digest in self.shown.items() if self._posted_digest(name) != digest]

    def full_clean(self) -> None:
        if not self.is_bound:
            return super().full_clean()
        overtaken = [name for name, was in self.shown.items() if self._stored_digest(name) != was]
        edited = self.edited() if overtaken else []
        left_alone = [self.fields[name] for name in overtaken if name not in edited]
        # A disabled field is cleaned from what is stored, and counts as unchanged.
        for field in left_alone:
            field.disabled = True
        vars(self).pop("changed_data", None)  # A formset asks before it cleans.
        super().full_clean()
        self.changed_data  # noqa: B018  It is cached.
        for field in left_alone:
            field.disabled = False
        for name in (each for each in overtaken if each in edited):
            self.shown[name] = self._stored_digest(name)
            if self._posted_digest(name) != self.shown[name]:
                self.add_error(name, CLASH.format(in_words(self.fields[name], self[name].initial)))
        return None

    def _comparable(self) -> list[str]:
        return [
            name
            for name, field in self.fields.items()
            if not (field.disabled or field.widget.is_hidden or field.widget.needs_multipart_form)
        ]

    def _stored_digest(self, name: str) -> str:
        field = self.fields[name]
        return _digest(field, field.prepare_value(self.get_initial_for_field(field, name)))

    def _posted_digest(self, name: str) -> str:
        return _digest(self.fields[name], self[name].value())


class MergingModelForm(Merging, forms.ModelForm):  # type: ignore[type-arg]
    pass


class MergesSaves:
    """Mixed into an admin class whose forms are `Merging`."""

    model: Any

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        if request.method == "POST" and connection.in_atomic_block:
            # Two saves at once take turns, so that the second reads what the first stored.
            with connection.cursor() as cursor:
                name = f"saving {self.model._meta.label} {object_id!r}"
                cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])
        return super().get_object(request, object_id, from_field)  # type: ignore[misc]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if context["original"]:
            inlines = context["inline_admin_formsets"]
            rows = [form for inline in inlines for form in inline.formset.initial_forms]
            context["shown"] = shown_by([context["adminform"].form, *rows])
        return super().render_change_form(request, context, *args, **kwargs)  # type: ignore[misc]


def shown_by(page: Iterable[forms.BaseForm]) -> str:
    return json.dumps(
        {
            form.add_prefix(name): digest
            for form in page
            if isinstance(form, Merging)
            for name, digest in form.shown.items()
        },
        separators=(",", ":"),
    )


def in_words(field: forms.Field, value: Any) -> str:
    match value:
        case None | "" | []:
            return "empty"
        case bool():
            return "yes" if value else "no"
        case list():
            value = ", ".join(map(str, value))
        case datetime():
            value = dateformat.format(timezone.localtime(value), "j M Y, g:i A")
        case int() if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
            value = field.queryset.filter(pk=value).first()
    return str(Truncator(str(value)).chars(150))


def _digest(field: forms.Field, value: Any) -> str:
    """Of the value as its input shows it, which is also how a browser posts it."""
    if isinstance(field.widget, forms.CheckboxInput):
        text = str(bool(value))
    elif isinstance(value, list | tuple):
        text = "\n".join(sorted(map(str, value)))
    else:
        written: Any = field.widget.format_value(value)
        text = "".join(written or "")  # A select gives a list of one.
    return blake2s(ascii(text.strip().splitlines()).encode(), digest_size=6).hexdigest()
