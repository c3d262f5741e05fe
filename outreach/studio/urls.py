from django.urls import path

from outreach.studio.views import texts

urlpatterns = [path("", texts, name="studio-texts")]
