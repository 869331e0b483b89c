from .accounts import LoginFailure, School, User
from .catalogue import Exam, Subject
from .connections import Connections
from .indexes import SearchText, TermEntry
from .jobs import Job, Worker
from .questions import BLOCK, BLOCK_SIZE, Event, Finding, Link, Occurrence, Question, QuestionVersion
from .sources import Asset, Batch, LayoutHint, Source
from .syllabus import Chapter, ShippedSyllabus, Syllabus, Topic

__all__ = [
    "Asset",
    "Batch",
    "Chapter",
    "Connections",
    "Event",
    "Exam",
    "Finding",
    "Job",
    "LayoutHint",
    "Link",
    "LoginFailure",
    "Occurrence",
    "Question",
    "QuestionVersion",
    "School",
    "SearchText",
    "ShippedSyllabus",
    "Source",
    "Subject",
    "Syllabus",
    "TermEntry",
    "Topic",
    "User",
    "Worker",
]
from .submissions import Submission
