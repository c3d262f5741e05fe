"""The widget's routes and its call socket."""

from django.urls import path

from calls.widget import views
from calls.widget.consumers import VisitorConsumer

app_name = "embed"

urlpatterns = [
    path("<slug:key>/", views.frame, name="frame"),
    path("<slug:key>/preview/", views.preview, name="preview"),
    path("<slug:key>/enter/", views.enter, name="enter"),
    path("<slug:key>/conversation/", views.conversation, name="conversation"),
    path("<slug:key>/say/", views.say, name="say"),
    path("<slug:key>/end/", views.end, name="end"),
    path("<slug:key>/dial/", views.dial, name="dial"),
    path("<slug:key>/answers/<int:exchange_id>/look/", views.look, name="look"),
    path("<slug:key>/answers/<int:exchange_id>/ask/", views.ask, name="ask"),
]


sockets = [path("embed/<slug:key>/call/", VisitorConsumer.as_asgi())]
