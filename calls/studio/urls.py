"""The studio's pages and sockets."""

from channels.auth import AuthMiddlewareStack
from django.urls import path

from calls.studio import freight, views
from calls.studio.consumers import CallerConsumer, WatcherConsumer

app_name = "studio"

urlpatterns = [
    path("", views.home, name="home"),
    path("freight/", freight.home, name="freight"),
    path("freight/<int:load_id>/dial/", freight.dial, name="freight-dial"),
    path("<slug:slug>/dial/", views.dial, name="dial"),
]


sockets = [
    path("studio/call/", AuthMiddlewareStack(CallerConsumer.as_asgi())),
    path("studio/watch/<uuid:call_id>/", AuthMiddlewareStack(WatcherConsumer.as_asgi())),
]
