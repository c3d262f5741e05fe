from django.contrib import admin

from tenants.admin.base import ReadOnlyAdmin, local_time
from tenants.models import SendingHold

WHAT_TO_DO = (
    "Ori was restored from a backup, and cannot tell who has opted out or been erased since. "
    "Until you resume, it sends no campaign texts, reminders or texts to callers who hung up, and "
    "rings no transporters. Add the opt-outs in your carrier's log, and erase again anyone "
    "who asked."
)


@admin.register(SendingHold)
class SendingHoldAdmin(ReadOnlyAdmin):
    place = None
    made = local_time("since", "backup made")
    list_display = ["made", "what_to_do"]
    fields = ["made", "what_to_do"]
    readonly_fields = fields

    def what_to_do(self, hold: SendingHold) -> str:
        return WHAT_TO_DO
