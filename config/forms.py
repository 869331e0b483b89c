from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm

from questionbank import api
from questionbank.forms.backups import backup_folder_field
from questionbank.models import User


class SetupForm(BaseUserCreationForm):
    school = forms.CharField(max_length=200, label="School or academy", help_text="Printed at the top of papers.")
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))
    field_order = ["school"]

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Letters and digits, with no spaces."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["backup_folder"] = backup_folder_field(
            "A second disk for backups",
            "Parcha backs up every day. Name a folder on a USB drive or another disk of this computer, so that "
            "your work outlives its main disk. You can leave this blank, and choose later.",
        )
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


class LoginForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match. Check your capital letters, and try again."
    }

    def clean_username(self) -> str:
        account = api.account_named(self.cleaned_data["username"])
        return str(account.username if account else self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username", "")
        if api.login_is_throttled(username):
            raise forms.ValidationError("Too many wrong passwords. Wait 15 minutes, or ask an admin for a new one.")
        try:
            return super().clean()
        finally:
            api.note_login(username, succeeded=self.get_user() is not None)


class LeaverForm(forms.Form):
    successor = forms.ModelChoiceField(User.objects.none(), label="Hand their papers, uploads and questions to")

    def __init__(self, *args: Any, leaver: User) -> None:
        super().__init__(*args)
        self.fields["successor"].queryset = User.objects.filter(is_active=True, is_teacher=True).exclude(pk=leaver.pk)  # type: ignore[attr-defined]
