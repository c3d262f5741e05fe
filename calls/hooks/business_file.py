"""This app's keys in a business file."""

from calls.admin.widget import WidgetForm
from calls.models import CallingRules, Widget
from tenants.business_file.layout import Layout
from tenants.business_file.sections import One, Rows, sections

sections.update(
    widgets=Rows(
        Layout(
            Widget,
            """name is_active websites=origins collections privacy welcome colour takes_calls
            visitor_messages visitor_calls daily_messages daily_calls daily_budget""",
            WidgetForm,
            internal=("key",),
        ),
        known_by=("name",),
        switch="is_active",
    ),
    calling_rules=One(Layout(CallingRules, "opens closes attempts retry_minutes at_once")),
)
