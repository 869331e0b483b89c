from .accounts import LoginFailure, School, User
from .catalogue import Exam, Subject
from .jobs import Job, Worker
from .questions import Event, Finding, Link, Occurrence, Question, QuestionVersion
from .sources import Asset, Batch, Source
from .syllabus import Chapter, Syllabus, Topic

__all__ = [
    "Asset",
    "Batch",
    "Chapter",
    "Event",
    "Exam",
    "Finding",
    "Job",
    "Link",
    "LoginFailure",
    "Occurrence",
    "Question",
    "QuestionVersion",
    "School",
    "Source",
    "Subject",
    "Syllabus",
    "Topic",
    "User",
    "Worker",
]
