from django.urls import path

from outreach.webhooks import message_status

urlpatterns = [path("status/<uuid:reference>/", message_status, name="message-status")]
