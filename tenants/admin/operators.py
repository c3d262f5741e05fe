"""Pages for superusers alone: who can sign in, and Django Q, which can run any function."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django_q import admin as q_admin
from unfold import forms
from unfold.admin import ModelAdmin, TabularInline

from tenants.accounts import audit
from tenants.console.navigation import Place, Section
from tenants.console.stale_forms import MergesSaves, Merging, MergingModelForm
from tenants.models import Membership, User


class SuperuserOnly:
    """Model permissions count for nothing here, and a stock page's own refusals still stand."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest, *args: Any) -> bool:
        return request.user.is_superuser and super().has_add_permission(request, *args)  # type: ignore[misc]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser


class MembershipInline(SuperuserOnly, TabularInline):
    model = Membership
    form = MergingModelForm
    extra = 0
    verbose_name_plural = "member of"
    hide_title = True


class UserForm(Merging, forms.UserChangeForm):
    pass


@admin.register(User)
class UserAdmin(SuperuserOnly, MergesSaves, auth_admin.UserAdmin, ModelAdmin):  # type: ignore[type-arg]
    place = Place(Section.OPERATOR, "group", 0)
    form = UserForm
    add_form = forms.UserCreationForm
    change_password_form = forms.AdminPasswordChangeForm
    list_filter = ["is_staff", "is_active"]
    inlines = [MembershipInline]
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        (
            "Access",
            {
                "description": "Staff see and change every business. Superusers also manage users.",
                "fields": ["is_active", "is_staff", "is_superuser"],
            },
        ),
    ]

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        super().save_formset(request, form, formset, change)
        for what, members in [
            ("Added.", formset.new_objects),
            ("Changed.", [member for member, _ in formset.changed_objects]),
            ("Removed.", formset.deleted_objects),
        ]:
            for member in members:
                audit.record(member, what, by=request.user)


admin.site.unregister(Group)  # Roles come from memberships.

for model, stock in list(admin.site._registry.items()):
    if type(stock).__module__ == q_admin.__name__:
        admin.site.unregister(model)
        admin.site.register(
            model, type(type(stock).__name__, (SuperuserOnly, type(stock), ModelAdmin), {})
        )
