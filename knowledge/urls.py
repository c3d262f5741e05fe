from django.urls import include, path

from knowledge.chat import browsing, views

app_name = "ask"

of_a_collection = [
    path("", views.chat, name="chat"),
    path("<uuid:conversation>/", views.chat, name="chat"),
    path("<uuid:conversation>/questions/", views.ask, name="ask"),
    path("questions/<int:question_id>/rating/", views.rate, name="rate"),
    path("topics/", browsing.topics, name="topics"),
    path("like/", browsing.like, name="like"),
    path("documents/<int:document_id>/", browsing.document, name="document"),
    path("documents/<int:document_id>/<int:passage_id>/", browsing.document, name="document"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("join/<str:token>/", views.join, name="join"),
    path("<int:collection_id>/", include(of_a_collection)),
]
