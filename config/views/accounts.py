from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare

from config.forms import LoginForm, SetupForm
from questionbank import api


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    expected = api.setup_token()
    if expected is None:
        return redirect("home")
    if not constant_time_compare(token, expected):
        raise Http404
    form = SetupForm(request.POST or None)
    if form.is_valid():
        details = (
            form.cleaned_data[name] for name in ("username", "password1", "school", "time_zone", "backup_folder")
        )
        try:
            login(request, api.create_first_account(*details))
            return redirect("home")
        except api.Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "config/setup.html", {"form": form})


class Login(auth_views.LoginView):
    form_class = LoginForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, is_new=api.setup_token() is not None, school=api.school())


class PasswordChange(auth_views.PasswordChangeView):
    template_name = "config/password.html"
    success_url = reverse_lazy("home")

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["new_password1"].help_text = "At least 8 characters, and not a common one."
        form.fields["new_password2"].label, form.fields["new_password2"].help_text = "New password again", ""
        return form

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password has been changed.")
        return super().form_valid(form)
