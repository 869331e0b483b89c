from django.urls import path

from .views import decisions, queues, source

app_name = "review"
urlpatterns = [
    path("", queues.queues, name="queues"),
    path("next/", queues.next_in_queue, name="next"),
    path("<int:pk>/", decisions.question, name="question"),
    path("uploads/<int:pk>/panel/", queues.batch_panel, name="batch_panel"),
    path("uploads/<int:pk>/spot-check/", queues.spot_check, name="spot_check"),
    path("uploads/<int:pk>/pages/<int:page>/", source.whole_page, name="page"),
]
