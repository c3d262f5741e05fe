from django.urls import path

from calls.embed.consumers import VisitorConsumer

sockets = [path("embed/<slug:key>/call/", VisitorConsumer.as_asgi())]
