from django.apps import apps
from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from .views import accounts, administration, home, uploads

for model in apps.get_app_config("django_q").get_models():  # the status page shows our own jobs instead
    if admin.site.is_registered(model):
        admin.site.unregister(model)
admin.site.site_header = admin.site.site_title = "Parcha admin"
admin.site.enable_nav_sidebar = False

urlpatterns = [
    path("", home.home, name="home"),
    path("health", home.health, name="health"),
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", accounts.PasswordChange.as_view(), name="password_change"),
    path("status/", administration.status_page, name="status"),
    path("status/backups/", administration.back_up, name="back_up"),
    path("status/backups/<str:name>", administration.download_backup, name="download_backup"),
    path("status/model/", administration.download_model, name="download_model"),
    path("status/leavers/<int:pk>/", administration.leaver, name="leaver"),
    path("uploads/<int:pk>/take-back/", uploads.take_back, name="take_back_upload"),
    path("uploads/<int:pk>/delete/", uploads.delete, name="delete_upload"),
    path("", include("questionbank.urls")),
    path("review/", include("review.urls")),
    path("papers/", include("papers.urls")),
    # Django admin's own login page would be a way round the throttle.
    path("admin/login/", RedirectView.as_view(pattern_name="status"), name="admin_login"),
    re_path(r"^admin/(?P<app>papers/|questionbank/)?$", administration.admin_front, name="admin_front"),
    path("admin/", admin.site.urls),
]
handler400 = "config.refusals.bad_request"
