from django.urls import include, path, re_path

from .views import bank, exchange, files, jobs, questions, rereading, uploads

bank_patterns = [
    path("", bank.question_list, name="list"),
    path("map/", bank.coverage, name="coverage"),
    path("export/", exchange.export, name="export"),
    path("bulk/", bank.bulk, name="bulk"),
    path("undo/<uuid:group>/", bank.undo, name="undo"),
    path("new/", questions.new_question, name="new"),
    path("preview/", questions.preview, name="preview"),
    path("<int:pk>/", questions.question_page, name="question"),
    path("<int:pk>/edit/", questions.edit_question, name="edit"),
    path("<int:pk>/retire/", questions.change_status, {"action": "retire"}, name="retire"),
    path("<int:pk>/bring-back/", questions.change_status, {"action": "bring back"}, name="bring_back"),
    path("<int:pk>/report/", questions.report, name="report"),
    path("figures/", files.add_picture, name="picture"),
    re_path(r"^figures/(?P<sha256>[0-9a-f]{64})$", files.figure, name="figure"),
    path("sources/<int:pk>/", files.source_file, name="source"),
    path("sources/<int:pk>/<int:page>.png", files.source_page, name="page"),
]
upload_patterns = [
    path("", uploads.upload_list, name="list"),
    path("new/", uploads.new_upload, name="new"),
    path("<int:pk>/", uploads.upload_detail, name="detail"),
    path("template.xlsx", exchange.template, name="template"),
    path("<int:pk>/columns/", exchange.columns, name="columns"),
    path("<int:pk>/answers/", uploads.add_keys, name="keys"),
    path("<int:pk>/read-again/", rereading.read_again, name="read_again"),
    path("<int:pk>/hints/remove/", rereading.remove_hint, name="remove_hint"),
    path("<int:pk>/share/", uploads.share_upload, name="share"),
    path("<int:pk>/undo/", uploads.undo_upload, name="undo"),
]
urlpatterns = [
    path("bank/", include((bank_patterns, "bank"))),
    path("uploads/", include((upload_patterns, "uploads"))),
    path("work/<uuid:pk>/", jobs.job_page, name="job"),
    path("work/<uuid:pk>/cancel/", jobs.cancel_job, name="cancel_job"),
    path("work/<uuid:pk>/retry/", jobs.retry_job, name="retry_job"),
]
