from django.urls import path

from calls.studio import freight, views

app_name = "studio"

urlpatterns = [
    path("", views.home, name="home"),
    path("freight/", freight.home, name="freight"),
    path("freight/<int:load_id>/dial/", freight.dial, name="freight-dial"),
    path("<slug:slug>/dial/", views.dial, name="dial"),
]
