from questionbank.models import Question


class Refused(Exception):
    """The request is understood but cannot be done. The message says why, in words for a teacher."""


class Conflict(Refused):
    """The question changed after the form that asks for this was shown."""

    def __init__(self, question: Question) -> None:
        super().__init__("Someone changed this question while you were editing.")
        self.question = question
