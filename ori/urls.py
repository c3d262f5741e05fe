from django.contrib import admin
from django.urls import include, path
from django.utils.module_loading import import_string
from django.views.generic import RedirectView

from ori.api import api
from ori.doctor import whoami

handler400 = "ori.bodies.bad_request"
handler403 = "tenants.console.refusals.forbidden"
handler404 = "tenants.console.refusals.not_found"

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:welcome")),
    path("whoami", whoami),
    path("calendar/", include("tenants.urls")),
    path(
        "b/<slug:token>",
        import_string("tenants.booking_page.views.booking_page"),
        name="booking-page",
    ),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("mcp", import_string("tenants.mcp_server.http.endpoint")),
    path("twilio/voice/", include("calls.telephony.urls")),
    path("twilio/messages/", include("outreach.urls")),
    path("exotel/", include("calls.telephony.exotel.urls")),
    path("studio/texts/", include("outreach.studio.urls")),
    path("studio/", include("calls.studio.urls")),
    path("referee/", include("referee.urls")),
    path("embed/", include("calls.embed.urls")),
    path("ask/", include("knowledge.urls")),
]
