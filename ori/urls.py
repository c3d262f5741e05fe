from django.contrib import admin
from django.urls import include, path
from django.utils.module_loading import import_string
from django.views.generic import RedirectView

from ori.api import api
from ori.ops.doctor import whoami

handler400 = "ori.net.request_size.bad_request"
handler403 = "tenants.console.error_pages.forbidden"
handler404 = "tenants.console.error_pages.not_found"

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:welcome")),
    path("whoami", whoami),
    path(
        "calendar/<slug:token>.ics",
        import_string("tenants.scheduling.feed.feed"),
        name="calendar-feed",
    ),
    path(
        "b/<slug:token>",
        import_string("tenants.booking_page.views.booking_page"),
        name="booking-page",
    ),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("mcp", import_string("tenants.api.mcp.http.endpoint")),
    path("twilio/voice/", include("calls.telephony.urls")),
    path("twilio/messages/", include("outreach.urls")),
    path("exotel/", include("calls.telephony.exotel.webhooks")),
    path("studio/texts/", include("outreach.studio")),
    path("studio/", include("calls.studio.urls")),
    path("referee/", include("referee.urls")),
    path("embed/", include("calls.widget.urls")),
    path("ask/", include("knowledge.urls")),
]
