"""Every change form, against one of every kind of row."""

import pytest

from tenants.console.stale_forms import Merging
from tests.isolation.routes import PAGES, row_for
from tests.isolation.visiting import client_of
from tests.tenants.console.pages import OpenForm

pytestmark = pytest.mark.slow


def test_a_form_sent_back_as_it_was_shown_has_no_edits(first, monkeypatch):
    """Or a field that was left alone would clash with someone else's change to it."""
    client, compared, edited = client_of(first.owner), set(), []

    def note(form):
        if form.is_bound:
            compared.update([area] if form.shown else [])
            edited.extend(f"{area} {form.add_prefix(name)}" for name in form.edited())
        form.cleaned_data, form._errors = {}, {"__all__": form.error_class(["Not saved."])}

    monkeypatch.setattr(Merging, "full_clean", note)
    editable = set()
    for area in PAGES:
        url = (row := row_for(area, first)) and f"/{area}{row.pk}/change/"
        if url and 'name="_save"' in client.get(url).text:
            editable.add(area)
            OpenForm(client, url, "form[id$=_form]").send()
    editable -= {"admin/knowledge/source/"}  # An upload has no field to change.
    assert len(editable) > 15 and compared == editable and edited == []
