"""Pages that an admin class draws for itself."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render


def admin_page(
    model_admin: Any, request: HttpRequest, template: str, /, **context: Any
) -> HttpResponse:
    shell = model_admin.admin_site.each_context(request) | {"opts": model_admin.opts}
    return render(request, template, shell | context)


def form_page(
    model_admin: Any, request: HttpRequest, form: forms.BaseForm | None = None, /, **words: Any
) -> HttpResponse:
    """`words` are a `title` and a `button`, and any `lead`, `problems` and `notes`. What is
    `carried` goes in hidden inputs.

    With no form, it only asks whether to go ahead.
    """
    form = forms.Form() if form is None else form
    return admin_page(model_admin, request, "admin/form_page.html", form=form, **words)


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form that has no fields."""
    return request.POST if request.method == "POST" else None
