"""This app's keys in a business file."""

from outreach.models import TextingSetup
from tenants.business_file.layout import Layout
from tenants.business_file.sections import One, sections

sections["texting"] = One(
    Layout(
        TextingSetup,
        """books team_emails admin_numbers mailing_address website weekly_cap whatsapp_number
        late_template button_template sheet_url""",
        secrets=("sheet_key",),
        internal=("sheet_error",),
    )
)
