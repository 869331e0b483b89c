from django.urls import path

from .views import assistance, figures

urlpatterns = [
    path("first/", assistance.first_paper, name="first"),
    path("<uuid:pk>/<int:index>/<int:side>/figure/", figures.figure, name="figure"),
    path("<uuid:pk>/<int:index>/<int:side>/drafts/", assistance.draft_replacements, name="draft_replacements"),
    path("<uuid:pk>/reword/", assistance.reword_feedback, name="reword"),
    path("short/<uuid:paper_id>/drafts/", assistance.draft_shortages, name="draft_shortages"),
    path("drafts/<uuid:key>/", assistance.drafts, name="drafts"),
    path("suggest/<int:question_id>/", assistance.suggest_answer, name="suggest_answer"),
]
