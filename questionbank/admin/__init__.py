"""Django admin: syllabi, exams, subjects, accounts and the school."""

from . import accounts, school, syllabi
