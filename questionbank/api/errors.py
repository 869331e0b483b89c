from questionbank.base.errors import Refused
from questionbank.models import Question


class Conflict(Refused):
    """The question changed after the form that asks for this was shown."""

    def __init__(self, question: Question) -> None:
        super().__init__("Someone changed this question while you were editing.")
        self.question = question
