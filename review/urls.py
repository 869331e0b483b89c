from django.urls import path

from .views import audits, decisions, exhibits, queues, releases, results, rounds, source

app_name = "review"
urlpatterns = [
    path("", queues.queues, name="queues"),
    path("next/", queues.next_in_queue, name="next"),
    path("recent/", decisions.recent, name="recent"),
    path("<int:pk>/", decisions.question, name="question"),
    path("<int:pk>/tags/", decisions.tag_fields, name="tags"),
    path("<int:pk>/crops/<int:number>", decisions.crop, name="crop"),
    path("uploads/<int:pk>/panel/", queues.batch_panel, name="batch_panel"),
    path("uploads/<int:pk>/spot-check/", queues.spot_check, name="spot_check"),
    path("uploads/<int:pk>/pages/<int:page>/", source.whole_page, name="page"),
    path("audits/", audits.audit_list, name="audits"),
    path("audits/<int:pk>/", audits.overview, name="audit"),
    path("audits/<int:pk>/exhibits/<int:exhibit_id>/", exhibits.exhibit_page, name="exhibit"),
    path("audits/<int:pk>/rounds/", rounds.manage, name="rounds"),
    path("audits/<int:pk>/questions/<int:item_id>/", results.item_page, name="item"),
    path("audits/<int:pk>/defects/<int:defect_id>/", results.defect_page, name="defect"),
    path("audits/<int:pk>/release/", releases.release_page, name="release"),
    path("audits/<int:pk>/release/<int:release_id>/<slug:what>", releases.release_download, name="release_download"),
    path("round/", rounds.round_page, name="round"),
    path("round/<int:number>/", rounds.question, name="round_question"),
    path("round/<int:number>/<slug:sha256>", rounds.picture, name="round_picture"),
]
