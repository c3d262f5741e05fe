"""The diary. Changes go through scheduling, so calendars and customers hear of them too."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from unfold.decorators import action, display

from tenants.admin.appointment_forms import AmendForm, BookingForm, ReassignForm
from tenants.admin.base import ReadOnlyAdmin, TenantAdmin, in_local_time, local_time
from tenants.admin.recording import edits_to
from tenants.booking_page.links import path_to
from tenants.console.diary import report, report_progress, week_url
from tenants.console.navigation import Notice, Place, Section
from tenants.console.pages import form_page, next_url, posted
from tenants.console.stale_forms import SHOWN, shown_by
from tenants.models import Appointment, BlockedTime, Contact
from tenants.scheduling import booking, outside_changes
from tenants.scheduling.holds import DETAILS
from tenants.scheduling.reconcile import ABANDONED_AFTER

REFUSALS = (booking.SlotTaken, booking.CalendarUnavailable)
AT_THE_DOOR = ("site_name", "site_phone")


class WhenFilter(admin.SimpleListFilter):
    title = parameter_name = "when"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("upcoming", "Upcoming"), ("past", "Past")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        lookup = {"upcoming": "ends_at__gt", "past": "ends_at__lte"}.get(self.value() or "")
        return queryset.filter(**{lookup: timezone.now()}) if lookup else queryset


class DetailsFilter(admin.SimpleListFilter):
    title = parameter_name = "details"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("unverified", "Unverified"), ("outside", "Changed in a calendar")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "outside":
            return queryset.filter(pk__in=outside_changes.in_doubt())
        return queryset.exclude(unverified=[]) if self.value() else queryset


def _when(appointment: Appointment) -> str:
    return in_local_time(appointment.starts_at, appointment.tenant)


def _day_of(row: Appointment | BlockedTime) -> date:
    return timezone.localdate(row.starts_at, row.tenant.zone)


def _prefilled(request: HttpRequest) -> dict[str, str]:
    """What the week or a customer's page already knows."""
    known = ["starts_at", "name", "caller_number", "address", "technician", "page_of"]
    return {name: request.GET[name] for name in known if name in request.GET}


@admin.register(Appointment)
class AppointmentAdmin(ReadOnlyAdmin):
    place = Place(
        Section.DIARY,
        "event",
        20,
        query="when=upcoming",
        hint="Bookings from calls and texts land here. Add one yourself, or make a test call.",
    )
    list_display = [local_time("starts_at"), "name", "address", "job", "technician", "state"]
    list_filter = [WhenFilter, DetailsFilter, "status", "progress", "technician"]
    list_select_related = ["technician"]
    search_fields = [*DETAILS, *AT_THE_DOOR, "caller_number"]
    fields = [
        "status",
        "starts_at",
        "ends_at",
        "technician",
        *DETAILS,
        "urgent",
        "caller_number",
        "contact",
    ]
    actions_detail = ["amend", "reassign", "mark", "checked", "keep", "cancel"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(moves=None)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_work_permission(request)

    def has_amend_permission(self, request: HttpRequest, object_id: str) -> bool:
        return self.has_work_permission(request, object_id) and (
            Appointment.objects.get(pk=object_id).status
            in (Appointment.Status.BOOKED, Appointment.Status.HELD)
        )

    @display(
        description="Status",
        ordering="status",
        label={"booked": "success", "held": "warning", "cancelled": "danger"},
    )
    def state(self, appointment: Appointment) -> tuple[str, str]:
        marked = ", simulated" if appointment.is_simulated else ""
        if appointment.progress:
            marked += f", {appointment.get_progress_display().lower()}"
        if appointment.unverified and appointment.status == Appointment.Status.BOOKED:
            marked += f", unverified {' and '.join(appointment.unverified)}"
        return appointment.status, appointment.get_status_display() + marked

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        stuck = self.get_queryset(request).filter(
            status=Appointment.Status.HELD, booked_at__lt=timezone.now() - ABANDONED_AFTER
        )
        return [
            Notice(f"The booking for {each} is waiting for its calendar.", self._url(each))
            for each in stuck[:10]
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        appointment = context["original"]
        context |= {
            "actions_detail": [],  # The page has buttons of its own.
            "may_amend": self.has_amend_permission(request, appointment.pk),
            "customer_url": path_to(appointment) if appointment.ends_at > timezone.now() else "",
            "move_url": week_url(appointment.tenant, _day_of(appointment), moving=appointment.pk),
            "week_url": week_url(appointment.tenant, _day_of(appointment)),
            "has_crew": appointment.tenant.technician_set.count() > 1,
        }
        if outside_changes.in_doubt().filter(pk=appointment.pk).exists():
            event = appointment.calendar_event
            context |= {"event": event, "news": outside_changes.in_words(event, appointment.tenant)}
        return super().render_change_form(request, context, *args, **kwargs)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        names = ["tenant", "starts_at", "name", "caller_number", "address", "job", "phone"]
        form_class = self.get_form(
            request, form=BookingForm, fields=[*names, *AT_THE_DOOR, "urgent"]
        )
        form: Any = form_class(request.POST or None, initial=_prefilled(request))

        def book() -> Appointment:
            booked = booking.book(**form.arguments(), now=timezone.now(), by_hand=True)
            self.log_addition(request, booked, f"Booked for {_when(booked)}.")
            report(request, booked, "booked")
            return booked

        return self._visit_page(request, form, book, title="New appointment", button="Book")

    @action(description="Move or correct", permissions=["amend"], icon="edit_calendar")
    def amend(self, request: HttpRequest, object_id: str) -> HttpResponse:
        appointment = get_object_or_404(self.get_queryset(request), pk=object_id)
        names = ["starts_at", "name", "caller_number", "address", "job", "phone", *AT_THE_DOOR]
        form_class = self.get_form(request, form=AmendForm, fields=names)
        was = _when(appointment)

        form: Any

        def change() -> Appointment:
            given = form.arguments()
            amended = booking.amend(appointment, **given, now=timezone.now(), by_hand=True)
            if edits := "\n".join(edits_to(form, leaving=["customer"])):
                self.log_change(request, amended, edits)
                if form.changed_data == ["technician"]:
                    messages.success(request, f"{amended}: given to {amended.technician}.")
                else:
                    report(request, amended, "corrected" if _when(amended) == was else "moved")
            return amended

        with timezone.override(appointment.tenant.zone):
            form = form_class(posted(request), instance=appointment)
            if not form.is_bound:
                form.shown  # noqa: B018  It is cached: a time from the week counts as an edit.
                form.initial |= _prefilled(request)
            return self._visit_page(
                request,
                form,
                change,
                title=f"Appointment for {appointment}",
                lead=f"Now booked for {was}, with {appointment.technician}.",
                button="Save and tell them" if appointment.caller_number else "Save",
            )

    @action(description="Reassign", permissions=["amend"], icon="swap_horiz")
    def reassign(self, request: HttpRequest, object_id: str) -> HttpResponse:
        appointment = get_object_or_404(self.get_queryset(request), pk=object_id)
        form, was = ReassignForm(posted(request), appointment), appointment.technician

        def hand_over() -> Appointment:
            to = form.cleaned_data["technician"]
            given = booking.reassign(appointment, to, now=timezone.now())
            self.log_change(request, given, f"Technician: {was} → {to}")
            messages.success(request, f"{given}: given to {to}.")
            return given

        return self._form_page(
            request,
            form,
            hand_over,
            title=f"Reassign the appointment for {appointment}",
            lead=f"{was} has it, on {_when(appointment)}. Dispatch is texted; the customer is not.",
            button="Reassign",
        )

    @action(description="Mark progress", permissions=["amend"], icon="flag")
    def mark(self, request: HttpRequest, object_id: str) -> HttpResponse:
        appointment = get_object_or_404(self.get_queryset(request), pk=object_id)
        if request.method == "POST":
            progress = request.POST.get("progress")
            if progress is None or progress not in ("", *Appointment.Progress.values):
                return HttpResponseBadRequest("Mark it on the way, done or no-show.")
            try:
                is_news = booking.set_progress(appointment, progress, now=timezone.now())
            except booking.SlotTaken as error:
                messages.error(request, str(error))
            else:
                words = appointment.get_progress_display().lower() or "not started"
                if is_news:
                    self.log_change(request, appointment, f"Marked as {words}.")
                report_progress(request, appointment, words)
        week = next_url(request)
        return redirect(f"{week}#job-{appointment.pk}" if week else self._url(appointment))

    @action(description="Keep as booked", permissions=["amend"], icon="event_available")
    def keep(self, request: HttpRequest, object_id: str) -> HttpResponse:
        appointment = get_object_or_404(self.get_queryset(request), pk=object_id)
        if (
            request.method == "POST"
            and outside_changes.in_doubt().filter(pk=appointment.pk).exists()
        ):
            try:
                booking.rewrite(appointment, now=timezone.now())
            except REFUSALS as error:
                messages.error(request, str(error))
            else:
                self.log_change(request, appointment, "Kept as booked, against its calendar.")
                messages.success(request, f"{appointment}: kept, and put back in the calendar.")
        return redirect(self._url(appointment))

    @action(description="Details checked", permissions=["amend"], icon="task_alt")
    def checked(self, request: HttpRequest, object_id: str) -> HttpResponse:
        appointment = get_object_or_404(self.get_queryset(request), pk=object_id)
        if request.method == "POST" and appointment.unverified:
            try:
                booking.mark(appointment, unverified=(), now=timezone.now())
            except REFUSALS as error:
                messages.error(request, str(error))
            else:
                self.log_change(request, appointment, "Details checked.")
                messages.success(request, f"{appointment}: details checked.")
        return redirect(self._url(appointment))

    @action(description="Cancel appointment", permissions=["amend"], icon="event_busy")
    def cancel(self, request: HttpRequest, object_id: str) -> HttpResponse:
        appointment = get_object_or_404(self.get_queryset(request), pk=object_id)

        def call_off() -> Appointment:
            cancelled = booking.cancel(appointment, now=timezone.now())
            self.log_change(request, cancelled, f"Cancelled. It was for {_when(cancelled)}.")
            report(request, cancelled, "cancelled")
            return cancelled

        form, booked_for = forms.Form(posted(request)), str(appointment.starts_at.timestamp())
        if request.POST.get("booked_for", booked_for) != booked_for:
            moved = f"It has moved since you opened this page, to {_when(appointment)}."
            form.add_error(None, f"{moved} Press again to cancel that visit.")
        return self._form_page(
            request,
            form,
            call_off,
            carried={"booked_for": booked_for},
            title=f"Cancel the appointment for {appointment}?",
            lead=f"It is booked for {_when(appointment)}.",
            button="Cancel it and tell them" if appointment.caller_number else "Cancel it",
        )

    def _visit_page(
        self, request: HttpRequest, form: Any, act: Callable[[], Appointment], **words: Any
    ) -> HttpResponse:
        """An odd time is pointed out, and taken on the next press."""
        doubts = form.doubts() if form.is_bound and "starts_at" not in form.errors else []
        words["carried"] = {SHOWN: shown_by([form]), "warned": " ".join(doubts)}
        if doubts:
            words |= {"problems": doubts, "button": f"{words['button'].split()[0]} anyway"}
            if request.POST.get("warned") != " ".join(doubts):
                return form_page(self, request, form, **words)

        def with_their_record() -> Appointment:
            if (new := form.customer_meant) is None or new.pk:
                return act()
            new.save()
            try:
                return act()
            finally:
                Contact.objects.filter(pk=new.pk, appointments=None).delete()

        return self._form_page(request, form, with_their_record, **words)

    def _form_page(
        self, request: HttpRequest, form: Any, act: Callable[[], Appointment], **words: Any
    ) -> HttpResponse:
        """The stock form view runs in a transaction, which must not wait on a calendar."""
        if form.is_valid():
            try:
                appointment = act()
            except REFUSALS as error:
                form.add_error("starts_at" if "starts_at" in form.fields else None, str(error))
            else:
                return redirect(week_url(appointment.tenant, _day_of(appointment)))
        return form_page(self, request, form, **words)

    def _url(self, appointment: Appointment) -> str:
        return reverse("admin:tenants_appointment_change", args=[appointment.pk])


@admin.register(BlockedTime)
class BlockedTimeAdmin(TenantAdmin):
    place = Place(
        Section.DIARY, "event_busy", 25, hint="Block time, and Ori will not offer it to callers."
    )
    list_display = [
        local_time("starts_at", "from"),
        local_time("ends_at", "until"),
        "who",
        "reason",
    ]
    list_filter = [WhenFilter]
    list_select_related = ["technician"]
    fields = ["starts_at", "ends_at", "technician", "reason"]

    def who(self, block: BlockedTime) -> str:
        return str(block.technician or "Everyone")

    def save_model(self, request: HttpRequest, obj: BlockedTime, *args: Any) -> None:
        super().save_model(request, obj, *args)
        inside = obj.tenant.appointment_set.filter(
            status=Appointment.Status.BOOKED, starts_at__lt=obj.ends_at, ends_at__gt=obj.starts_at
        )
        if obj.technician:
            inside = inside.filter(technician=obj.technician)
        if names := ", ".join(each.name for each in inside):
            messages.warning(request, f"Still booked in that time: {names}.")

    def response_post_save_add(self, request: HttpRequest, obj: BlockedTime) -> HttpResponse:
        return redirect(week_url(obj.tenant, _day_of(obj)))

    response_post_save_change = response_post_save_add
