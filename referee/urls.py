from django.urls import URLPattern, URLResolver, include, path

from referee.pages import discussion, papers, reports

app_name = "referee"

of_a_paper = [
    path("", reports.show, {"page": "report"}, name="report"),
    path("arguments/", reports.show, {"page": "arguments"}, name="arguments"),
    path("objections/", reports.show, {"page": "objections"}, name="objections"),
    path("changes/", reports.compare, {"page": "changes"}, name="changes"),
    path("print/", reports.compare, {"page": "print"}, name="print"),
    path("report.md", reports.markdown, name="markdown"),
    path("passages/<int:passage_id>/", reports.passage, name="passage"),
    path("dispute/", reports.dispute, name="dispute"),
    path("resume/", reports.resume, name="resume"),
    path("discuss/", discussion.page, name="discuss"),
    path("questions/", discussion.ask, name="ask"),
    path("revise/", papers.revise, name="revise"),
    path("delete/", papers.remove_paper, name="delete"),
]

at_a_business: list[URLPattern | URLResolver] = [
    path("", papers.desk, name="desk"),
    path("sample/", papers.try_sample, name="sample"),
    path("sources/", papers.add_sources, name="add_sources"),
    path("sources/<int:upload_id>/delete/", papers.remove_source, name="delete_source"),
    path("<uuid:paper_id>/", include(of_a_paper)),
]

urlpatterns = [
    path("", papers.home, name="home"),
    path("<slug:business>/", include(at_a_business)),
]
