from django.http import HttpResponse
from django.urls import path

app_name = "papers"
_blank = lambda request, **kwargs: HttpResponse("")  # noqa: E731
urlpatterns = [
    path("", _blank, name="list"),
    path("new/", _blank, name="new"),
    path("<uuid:pk>/", _blank, name="detail"),
    path("home-panel/", _blank, name="home_panel"),
    path("using/<int:question_id>/", _blank, name="question_panel"),
]
