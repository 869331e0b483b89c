"""What the audit and release commands share: batches, people, and a form's fields as flags."""

from argparse import ArgumentParser
from typing import Any, TypeVar

from django import forms

from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.models import Batch, User
from questionbank.web.access import whole_numbers
from review import api
from review.models import Audit

Form = TypeVar("Form", bound=forms.Form)


def batch_named(text: str) -> Batch:
    if batch := Batch.objects.filter(pk__in=whole_numbers([text])).first():
        return batch
    raise UnusableInput(f"There is no batch {text}. `parcha import` prints a batch's number.")


def audit_named(text: str) -> Audit:
    if audit := Audit.objects.filter(batch=batch_named(text)).first():
        api.refresh(audit)
        return audit
    raise UnusableInput(f"Batch {text} has no audit. `parcha audit start` starts one.")


def add_person_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--as", dest="person", required=True, metavar="USERNAME", help="the reviewer who does this")


def person_named(name: str) -> User:
    if (user := bank.account_named(name)) and user.is_active and user.is_reviewer:
        return user
    raise UnusableInput(f"There is no reviewer named {name}.")


def add_form_flags(parser: ArgumentParser, form: type[forms.Form]) -> None:
    for name, field in form.base_fields.items():
        details: dict[str, Any] = {"default": field.initial, "help": str(field.label)}
        if isinstance(field, forms.ChoiceField):
            details["choices"] = [value for value, _ in field.widget.choices] or None
        if isinstance(field, forms.MultipleChoiceField):
            details["nargs"] = "*"
        if isinstance(field, forms.BooleanField):
            details["action"] = "store_true"
        parser.add_argument(_flag(name), **details)


def checked(form: Form) -> Form:
    if not form.is_valid():
        raise UnusableInput(" ".join(f"{_flag(name)}: {errors[0]}" for name, errors in form.errors.items()))
    return form


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
