from django.urls import path

from outreach.inbound.webhooks import incoming, message_status

urlpatterns = [
    path("incoming/", incoming, name="message-incoming"),
    path("status/<uuid:reference>/", message_status, name="message-status"),
]
