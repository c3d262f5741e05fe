from datetime import datetime
from typing import Any

from django import forms
from django.db.models import QuerySet
from unfold.widgets import (
    UnfoldAdminCheckboxSelectMultipleWidget,
    UnfoldAdminFileFieldWidget,
    UnfoldAdminIntegerFieldWidget,
    UnfoldAdminSelectWidget,
    UnfoldAdminTextInputWidget,
    UnfoldBooleanWidget,
)

from calls.loads.rounds import is_settled, with_objections
from calls.models import Load, Negotiation, Transporter
from calls.negotiation.rupees import FEWEST_RUPEES, MOST_RUPEES, in_rupees
from tenants.console.forms import TenantForm
from tenants.models import Tenant


class ImportForm(forms.Form):
    tenant = forms.ModelChoiceField[Tenant](None, label="Business", widget=UnfoldAdminSelectWidget)
    file = forms.FileField(widget=UnfoldAdminFileFieldWidget({"accept": ".csv,.tsv,.txt,.xlsx"}))
    day_first = forms.NullBooleanField(
        label="03/04/2027 means",
        required=False,
        widget=UnfoldAdminSelectWidget(
            choices=[
                ("", "Ask me if the file does not show"),
                (True, "3 April"),
                (False, "4 March"),
            ]
        ),
    )

    def __init__(self, *args: Any, businesses: QuerySet[Tenant], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["tenant"]
        field.queryset = businesses
        if len(businesses) == 1:
            field.widget, field.initial = forms.HiddenInput(), businesses[0]


class TransporterForm(TenantForm):
    evidence = forms.CharField(
        label="How they agreed to automated calls",
        required=False,
        max_length=300,
        widget=UnfoldAdminTextInputWidget,
        help_text="Such as “Vendor form signed 4 March”. Ori rings nobody who has not agreed.",
    )


class RoundForm(forms.Form):
    transporters = forms.ModelMultipleChoiceField[Transporter](
        None, label="Ring", widget=UnfoldAdminCheckboxSelectMultipleWidget
    )

    def __init__(self, data: Any, *, load: Load, now: datetime) -> None:
        super().__init__(data)
        reasons = {
            each.transporter_id: "Already in the round." if each.in_round else "They have answered."
            for each in load.negotiations.all()
            if each.in_round or is_settled(each)
        }
        everyone = Transporter.objects.filter(tenant=load.tenant).select_related("tenant")
        left_out = {
            each: why
            for each in with_objections(everyone, now)
            if (why := reasons.get(each.pk) or each.objection)
        }
        self.left_out = [f"{each}: {why}" for each, why in left_out.items()]
        field: Any = self.fields["transporters"]
        field.queryset = everyone.exclude(pk__in=[each.pk for each in left_out])
        field.label_from_instance = lambda each: f"{each.name}, {each.phone}"


class AwardForm(forms.Form):
    rupees = forms.IntegerField(
        label="Rate for the trip (₹)",
        min_value=FEWEST_RUPEES,
        max_value=MOST_RUPEES,
        widget=UnfoldAdminIntegerFieldWidget,
    )
    agreed_myself = forms.BooleanField(
        label="I have agreed this rate with them myself", required=False, widget=UnfoldBooleanWidget
    )

    def __init__(self, data: Any, *, negotiation: Negotiation) -> None:
        super().__init__(data, initial={"rupees": negotiation.per_trip})
        self.confirmed = negotiation.per_trip if negotiation.confirmed else None
        self.fields["agreed_myself"].help_text = (
            f"Needed for any rate but {in_rupees(self.confirmed)}, which they confirmed to Ori."
            if self.confirmed
            else "They have not confirmed a rate to Ori."
        )

    def clean(self) -> None:
        rupees = self.cleaned_data.get("rupees")
        if rupees and rupees != self.confirmed and not self.cleaned_data["agreed_myself"]:
            self.add_error("agreed_myself", f"They have not confirmed {in_rupees(rupees)} to Ori.")
