from channels.auth import AuthMiddlewareStack
from django.urls import path

from calls.studio.consumers import CallerConsumer, WatcherConsumer

sockets = [
    path("studio/call/", AuthMiddlewareStack(CallerConsumer.as_asgi())),
    path("studio/watch/<uuid:call_id>/", AuthMiddlewareStack(WatcherConsumer.as_asgi())),
]
