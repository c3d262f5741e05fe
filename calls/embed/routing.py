from django.urls import URLPattern

sockets: list[URLPattern] = []
