from django.urls import path

from .views import assistance, figures, files, lists, patterns, preview, proofreading, questions, settings

app_name = "papers"
urlpatterns = [
    path("", lists.paper_list, name="list"),
    path("home-panel/", lists.home_panel, name="home_panel"),
    path("using/<int:question_id>/", lists.question_panel, name="question_panel"),
    path("new/", patterns.new, name="new"),
    path("pattern/", patterns.pattern, name="pattern"),
    path("pattern/<int:pk>/delete/", patterns.delete_pattern, name="delete_pattern"),
    path("blank/", questions.blank, name="blank"),
    path("from-bank/", questions.from_bank, name="from_bank"),
    path("<uuid:pk>/", preview.detail, name="detail"),
    path("<uuid:pk>/add/", questions.add, name="add"),
    path("<uuid:pk>/<int:index>/<int:side>/swap/", questions.swap, name="swap"),
    path("<uuid:pk>/<int:index>/<int:side>/edit/", questions.edit, {"is_edit": True}, name="edit"),
    path("<uuid:pk>/<int:index>/<int:side>/own/", questions.edit, {"is_edit": False}, name="own"),
    path("<uuid:pk>/<int:index>/<int:side>/alternative/", questions.alternative, name="alternative"),
    path("<uuid:pk>/forecast/", preview.forecast, name="forecast"),
    path("<uuid:pk>/proofread/", proofreading.proofread, name="proofread"),
    path("<uuid:pk>/proofread/suggest/", proofreading.suggest, name="suggest"),
    path("<uuid:pk>/printing/", settings.printing, name="printing"),
    path("<uuid:pk>/sharing/", settings.sharing, name="sharing"),
    path("<uuid:pk>/history/", settings.history, name="history"),
    path("<uuid:pk>/copy/", settings.copy, name="copy"),
    path("<uuid:pk>/draft.pdf", files.draft, name="draft"),
    path("<uuid:pk>/files/<int:file_id>/", files.file, name="file"),
    path("<uuid:pk>/export/", files.export, name="export"),
    path("<uuid:pk>/files.zip", files.everything, name="everything"),
    path("first/", assistance.first_paper, name="first"),
    path("<uuid:pk>/<int:index>/<int:side>/figure/", figures.figure, name="figure"),
    path("<uuid:pk>/<int:index>/<int:side>/drafts/", assistance.draft_replacements, name="draft_replacements"),
    path("<uuid:pk>/reword/", assistance.reword_feedback, name="reword"),
    path("short/<uuid:paper_id>/drafts/", assistance.draft_shortages, name="draft_shortages"),
    path("drafts/<uuid:key>/", assistance.drafts, name="drafts"),
    path("suggest/<int:question_id>/", assistance.suggest_answer, name="suggest_answer"),
]
