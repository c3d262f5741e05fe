from django.urls import path

from calls.studio import views

app_name = "studio"

urlpatterns = [
    path("", views.home, name="home"),
    path("<slug:slug>/dial/", views.dial, name="dial"),
]
