from django.urls import path

from tenants.feed import feed

urlpatterns = [path("<str:token>.ics", feed, name="calendar-feed")]
