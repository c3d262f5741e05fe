from django.urls import path

from calls.telephony.exotel import webhooks

app_name = "exotel"

urlpatterns = [path("status/<slug:secret>/<uuid:call_id>", webhooks.status, name="status")]
