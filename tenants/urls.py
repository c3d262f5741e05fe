from django.urls import path

from tenants.feed import feed

urlpatterns = [path("<slug:token>.ics", feed, name="calendar-feed")]
