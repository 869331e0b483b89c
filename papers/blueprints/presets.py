"""The patterns that a teacher starts from. Boards and commissions change theirs, so each can be edited."""

from dataclasses import dataclass

from questionbank.content.draft import LETTERS, Format

from .model import ALL_TOPICS, Blueprint, Section, Slot

MCQ, AR, CASE = Format.MCQ, Format.MCQ_ASSERTION_REASON, Format.CASE_STUDY
VSA, SA, LA = Format.VERY_SHORT, Format.SHORT, Format.LONG
BIOLOGY = ("Life Processes", "Control and Coordination", "How do Organisms Reproduce?", "Heredity", "Our Environment")
CHEMISTRY = (
    "Chemical Reactions and Equations",
    "Acids, Bases and Salts",
    "Metals and Non-metals",
    "Carbon and its Compounds",
)
PHYSICS = (
    "Light – Reflection and Refraction",
    "The Human Eye and the Colourful World",
    "Electricity",
    "Magnetic Effects of Electric Current",
)
HISTORY = (
    "The Rise of Nationalism in Europe",
    "Nationalism in India",
    "The Making of a Global World",
    "Print Culture and the Modern World",
)
GEOGRAPHY = (
    "Resources and Development",
    "Forest and Wildlife Resources",
    "Water Resources",
    "Agriculture",
    "Minerals and Energy Resources",
    "Manufacturing Industries",
)
POLITICS = ("Power Sharing", "Federalism", "Gender, Religion and Caste", "Political Parties", "Outcomes of Democracy")
ECONOMICS = ("Development", "Sectors of the Indian Economy", "Money and Credit", "Globalisation and the Indian Economy")
FIRMS = (
    "Accounting for Partnership: Basic Concepts",
    "Admission of a Partner",
    "Retirement or Death of a Partner",
    "Dissolution of Partnership Firm",
    "Accounting for Share Capital",
    "Issue and Redemption of Debentures",
)
STATEMENTS = (
    "Financial Statements of a Company",
    "Analysis of Financial Statements",
    "Accounting Ratios",
    "Cash Flow Statement",
)


@dataclass(frozen=True)
class Preset:
    group: str
    name: str
    about: str
    blueprint: Blueprint  # one without chapters covers its whole syllabus


def _slot(
    form: Format, count: int, marks: float = 0, *, any_: int = 0, ors: int = 0, kind: str = "", words: int | None = None
) -> Slot:
    return Slot(form, marks or form.usual_marks, count, any_ or count, ors, kind, words)


def _blueprint(
    subject: str,
    grade: int | None,
    exam_type: str,
    minutes: int,
    sections: list[Section],
    exam: str = "CBSE",
    off: float = 0,
) -> Blueprint:
    scope: dict[str, tuple[str, ...]] = {chapter: (ALL_TOPICS,) for section in sections for chapter in section.chapters}
    total = sum(section.total for section in sections)
    return Blueprint(subject, total, tuple(sections), exam, grade, exam_type, minutes, scope=scope, negative_marks=off)


def _by_format(*groups: Slot | tuple[Slot, ...]) -> list[Section]:
    titles = {
        MCQ: "Multiple Choice Questions",
        VSA: "Very Short Answer Questions",
        SA: "Short Answer Questions",
        LA: "Long Answer Questions",
        CASE: "Case Study Questions",
    }
    runs = [group if isinstance(group, tuple) else (group,) for group in groups]

    def title(slots: tuple[Slot, ...]) -> str:
        has_blanks_too = len(slots) > 1 and slots[-1].format == Format.FILL_BLANK
        return "Objective Questions" if has_blanks_too else titles.get(slots[0].format, "")

    return [Section(letter, title(slots), slots) for letter, slots in zip(LETTERS, runs, strict=False)]


def _discipline(
    id: str, title: str, chapters: tuple[str, ...], counts: tuple[int, ...], ors: tuple[Format, ...]
) -> Section:
    forms = zip((MCQ, AR, VSA, SA, CASE, LA), counts, strict=True)
    return Section(id, title, tuple(_slot(form, n, ors=int(form in ors)) for form, n in forms if n), chapters=chapters)


def _mock(exam: str, minutes: int, off: float, quotas: dict[str, int]) -> Preset:
    sections = [
        Section(id, name, (_slot(MCQ, n),), subject=name)
        for id, (name, n) in zip(LETTERS, quotas.items(), strict=False)
    ]
    penalty = f"{off:g} off for a wrong answer" if off else "no negative marking"
    about = f"100 multiple choice questions, {minutes} minutes, {penalty}"
    return Preset(
        "Public service commissions",
        f"{exam} mock test",
        about,
        _blueprint("Mixed", None, "Mock Test", minutes, sections, exam, off),
    )


def _annual(group: str, subject: str, grade: int, sections: list[Section]) -> dict[str, Preset]:
    blueprint = _blueprint(
        subject, grade, "Pre-board Examination" if grade == 12 else "Annual Examination", 180, sections
    )
    questions = sum(slot.count for _, _, slot in blueprint.slots())
    name = subject if grade == 12 else f"Class {grade} {subject}"
    preset = Preset(group, name, f"{blueprint.total_marks:g} marks, {questions} questions", blueprint)
    return {f"class-{grade}-{subject.lower().replace(' ', '-')}": preset}


def _whole_year_papers() -> dict[str, Preset]:
    """Schools set classes 9 and 11 on the pattern of the board's paper a year later."""
    senior = {"Mathematics": _MATHS} | dict.fromkeys(("Physics", "Chemistry", "Biology"), _SENIOR_SCIENCE)
    presets: dict[str, Preset] = {}
    for subject, sections in (senior | _CLASS_12).items():
        presets |= _annual("CBSE Class 12 board patterns", subject, 12, sections)
    for grade in (6, 7, 8):
        presets |= _annual(_ANNUAL, "Mathematics", grade, _MIDDLE_ANNUAL)
    presets |= _annual(_ANNUAL, "Mathematics", 9, _MATHS) | _annual(_ANNUAL, "Science", 9, _SCIENCE_BY_FORMAT)
    for subject, sections in senior.items():
        presets |= _annual(_ANNUAL, subject, 11, sections)
    return presets


_ANNUAL = "Annual examinations"
_BOARD, _SCHOOL = "CBSE Class 10 board patterns", "School tests"
_MATHS = _by_format(
    (_slot(MCQ, 18), _slot(AR, 2)), _slot(VSA, 5, ors=2), _slot(SA, 6, ors=2), _slot(LA, 4, ors=2), _slot(CASE, 3)
)
_SCIENCE = [
    _discipline("A", "Biology", BIOLOGY, (7, 2, 3, 2, 1, 1), (VSA, LA)),
    _discipline("B", "Chemistry", CHEMISTRY, (7, 1, 1, 2, 1, 1), (SA, LA)),
    _discipline("C", "Physics", PHYSICS, (2, 1, 2, 3, 1, 1), (VSA, LA)),
]
_SOCIAL = [
    _discipline("A", "History", HISTORY, (4, 0, 2, 1, 1, 1), (LA,)),
    _discipline("B", "Geography", GEOGRAPHY, (6, 0, 1, 1, 1, 1), (LA,)),
    _discipline("C", "Political Science", POLITICS, (3, 1, 2, 1, 1, 1), (LA,)),
    _discipline("D", "Economics", ECONOMICS, (6, 0, 0, 3, 0, 1), (LA,)),
]
_ENGLISH = [
    Section("A", "Reading", (_slot(CASE, 2, 10),)),
    Section(
        "B",
        "Grammar and Creative Writing",
        (
            _slot(Format.FILL_BLANK, 12, any_=10),
            _slot(LA, 1, ors=1, kind="letter", words=120),
            _slot(LA, 1, ors=1, kind="paragraph", words=120),
        ),
    ),
    Section(
        "C",
        "Literature",
        (
            _slot(CASE, 2, 5, ors=2, kind="extract"),
            _slot(SA, 5, any_=4, words=50),
            _slot(SA, 3, any_=2, words=50),
            _slot(LA, 2, 6, ors=2, words=120),
        ),
    ),
]
_TERM = _by_format(_slot(MCQ, 10), _slot(SA, 5), _slot(LA, 5))
_UNIT = _by_format(_slot(MCQ, 8), _slot(VSA, 5), _slot(SA, 6, any_=4), _slot(LA, 4, any_=2))
_MIDDLE = _by_format(_slot(MCQ, 8), _slot(Format.FILL_BLANK, 5), _slot(VSA, 4), _slot(SA, 3), _slot(LA, 2))
_PRIMARY = _by_format(
    _slot(Format.FILL_BLANK, 5),
    _slot(Format.TRUE_FALSE, 5),
    _slot(Format.MATCH, 1, 4),
    _slot(Format.NUMERIC, 5),
    _slot(VSA, 3),
)
_MIDDLE_ANNUAL = _by_format(
    (_slot(MCQ, 12), _slot(Format.FILL_BLANK, 4)), _slot(VSA, 10), _slot(SA, 8, ors=2), _slot(LA, 4, ors=2)
)
_SCIENCE_BY_FORMAT = _by_format(
    (_slot(MCQ, 16), _slot(AR, 4)), _slot(VSA, 6, ors=2), _slot(SA, 7, ors=2), _slot(LA, 3, ors=3), _slot(CASE, 3)
)
_SENIOR_SCIENCE = _by_format(
    (_slot(MCQ, 12), _slot(AR, 4)), _slot(VSA, 5, ors=1), _slot(SA, 7, ors=1), _slot(CASE, 2), _slot(LA, 3, ors=3)
)
_HALF_OF_ECONOMICS = (
    _slot(MCQ, 10),
    _slot(SA, 2, ors=1, words=80),
    _slot(SA, 3, 4, ors=1, words=100),
    _slot(LA, 2, 6, ors=1, words=150),
)
_CLASS_12 = {
    "Accountancy": [
        Section(
            "A",
            "Partnership Firms and Companies",
            (_slot(MCQ, 16, ors=5), _slot(SA, 4, ors=1), _slot(SA, 2, 4), _slot(LA, 4, 6, ors=2)),
            chapters=FIRMS,
        ),
        Section(
            "B",
            "Analysis of Financial Statements",
            (_slot(MCQ, 4, ors=2), _slot(SA, 2, ors=1), _slot(SA, 1, 4, ors=1), _slot(LA, 1, 6)),
            chapters=STATEMENTS,
        ),
    ],
    "Business Studies": _by_format(
        _slot(MCQ, 20),
        (_slot(SA, 4, ors=2, words=75), _slot(SA, 6, 4, ors=3, words=150)),
        _slot(LA, 4, 6, ors=2, words=200),
    ),
    "Economics": [
        Section("A", "Macroeconomics", _HALF_OF_ECONOMICS),
        Section("B", "Indian Economic Development", _HALF_OF_ECONOMICS),
    ],
    "English": [
        Section("A", "Reading", (_slot(CASE, 1, 12), _slot(CASE, 1, 10))),
        Section(
            "B",
            "Creative Writing",
            (
                _slot(SA, 2, 4, ors=2, words=50),
                _slot(LA, 1, ors=1, kind="letter", words=150),
                _slot(LA, 1, ors=1, words=150),
            ),
        ),
        Section(
            "C",
            "Literature",
            (
                _slot(CASE, 2, 6, ors=2, kind="extract"),
                _slot(CASE, 1, 4, ors=1, kind="extract"),
                _slot(VSA, 6, any_=5, words=50),
                _slot(VSA, 3, any_=2, words=50),
                _slot(LA, 2, ors=2, words=150),
            ),
        ),
    ],
    "Computer Science": _by_format(_slot(MCQ, 21), _slot(VSA, 7), (_slot(SA, 3), _slot(SA, 4, 4)), _slot(LA, 2)),
    "Physical Education": _by_format(
        _slot(MCQ, 18), _slot(VSA, 6, any_=5), _slot(SA, 6, any_=5), _slot(CASE, 3), _slot(LA, 4, any_=3)
    ),
}
_USUAL_QUOTAS = {
    "Pakistan Studies": 20,
    "General Knowledge": 20,
    "Current Affairs": 15,
    "English": 15,
    "Mathematics": 15,
    "Islamic Studies": 15,
}
_PPSC_QUOTAS = {
    "General Knowledge": 15,
    "Pakistan Studies": 15,
    **dict.fromkeys(("Current Affairs", "Islamic Studies", "English", "Urdu"), 10),
    **dict.fromkeys(("Mathematics", "Everyday Science", "Computer Science"), 10),
}

PRESETS = {
    "board-mathematics": Preset(
        _BOARD,
        "Mathematics",
        "80 marks, 38 questions in five sections",
        _blueprint("Mathematics", 10, "Pre-board Examination", 180, _MATHS),
    ),
    "board-science": Preset(
        _BOARD,
        "Science",
        "80 marks: Biology, Chemistry and Physics",
        _blueprint("Science", 10, "Pre-board Examination", 180, _SCIENCE),
    ),
    "board-social-science": Preset(
        _BOARD,
        "Social Science",
        "80 marks: four subjects of 20 each",
        _blueprint("Social Science", 10, "Pre-board Examination", 180, _SOCIAL),
    ),
    "board-english": Preset(
        _BOARD,
        "English",
        "80 marks: reading, writing and literature",
        _blueprint("English", 10, "Pre-board Examination", 180, _ENGLISH),
    ),
    "term": Preset(
        _SCHOOL, "Term test", "50 marks, 2 hours, any subject", _blueprint("Mathematics", 10, "Term Test", 120, _TERM)
    ),
    "unit": Preset(
        _SCHOOL,
        "Unit test",
        "40 marks, 90 minutes, with some choice",
        _blueprint("Mathematics", 10, "Unit Test", 90, _UNIT),
    ),
    "middle": Preset(
        _SCHOOL,
        "Middle school test",
        "40 marks, for classes 6 to 8",
        _blueprint("Science", 7, "Unit Test", 90, _MIDDLE),
    ),
    "primary": Preset(
        _SCHOOL,
        "Primary test",
        "25 marks: blanks, true or false, matching",
        _blueprint("Mathematics", 3, "Class Test", 45, _PRIMARY),
    ),
    **_whole_year_papers(),
    "ppsc": _mock("PPSC", 90, 0.25, _PPSC_QUOTAS),
    "spsc": _mock("SPSC", 100, 0, _USUAL_QUOTAS),
    "kppsc": _mock(
        "KPPSC",
        100,
        0,
        dict.fromkeys(("English", "Current Affairs", "Everyday Science", "Pakistan Studies", "Islamic Studies"), 20),
    ),
}
