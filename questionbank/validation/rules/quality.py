"""Signs that a complete question was damaged on its way here."""

import re
from collections.abc import Iterator

from questionbank.content import markup
from questionbank.content.codes import QUALITY_ISSUE
from questionbank.content.draft import Content, Finding, Format
from questionbank.content.languages import translation_fault
from questionbank.validation.text.answers import answer_form, truth_of

from .debris import debris_in
from .emphasis import lost_emphasis
from .formulas import formula_fault

# UTF-8 read as Windows-1252: a lead byte followed by what its continuation bytes turn into.
_TAIL = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_BROKEN = re.compile(
    rf"[\ufffd\ue000-\uf8ff\x00-\x08\x0b\x0e-\x1f\x7f-\x9f]|â€|[âàï]{_TAIL}{{2}}|[ÃÂÎÏ]{_TAIL}|(?:[ØÙÚÛ]{_TAIL}){{2}}"
    r"|[À-ÖØ-öø-ÿ]{3}"  # an Urdu word in Windows-1256, read as Windows-1252
    r"|\(cid:\d+\)|\?{4,} \?{2,}"
)
_STRAY = re.compile(r"[@#$%^&*~`|\\¤¦§¨©«¬®¯´¶¸»¿¡!?;<>{}\u2500-\u259f]")
_STRAY_RUN = re.compile(r"[@#$%^&*~`|\\¤¦§¬¶!]{5,}")
_RARE_SYMBOL = re.compile(r"[@#$&~`\\¤¦§¨©¬®¯¶¸¿¡\u2500-\u259f]")
STRAY_SHARE, FEWEST_STRAY, FEWEST_KINDS = 0.25, 6, 3
_LOOSE_LATEX = re.compile(r"\\(?:[dt]?frac|sqrt|overline|begin)\s*\{|\\(?:times|theta|alpha|beta|circ|angle|pi)\b")
_STATED_KEY = re.compile(
    r"(?:^|[.?:؟)\]_]\s*|[(\[])(?:correct\s+(?:answer|option)|answer|ans|جواب|उत्तर)\s*(?:is\s*)?[:.=\-–]+\s*(?P<said>.{1,200})$",
    re.IGNORECASE | re.MULTILINE,
)
_SAID_LETTER = re.compile(r"(?:option\s*)?\(?[a-e](?:[)\].]|\s*$)", re.IGNORECASE)
_AFTER_THE_QUESTION = re.compile(r"[?؟]\s*[(\[]?([^?؟()\[\]]{2,200})[)\]]?\s*$")
_PROGRAM_ERROR = re.compile(r"^\W*(?:\w+ )?(?:ERROR|Error|Exception)\]?:|Traceback \(most recent|\[object Object\]")
_WEB_FORMATTING = re.compile(
    r"<br\s*/?>|</(?:b|i|u|p|em|strong|su[bp]|span|div)>|&nbsp;|(?<!\S)\*\*[A-Za-z][^*\n]*[a-z:)]\*\*"
)
_ABOUT_CODE = re.compile(
    r"(?i)\b(?:x?html5?|xml|css|tags?|markup|markdown|code|web|browser|jsx|render\w*|display\w*)\b"
)
# A label that opens an answer of its own, not one that is referred to: "both (a) and (b)", "(a) - (ii)".
_OTHER_OPTION = re.compile(
    r"(?:^|\s)\([a-e]\)\s+(?!(?i:and|or|only|both|is|are|nor)\b)[A-Z][a-z]{2}"
    r"|\b\d{1,3}\.? (?:Which|Who|What|When|The) [a-z]"
)
SHORTEST_GIVEAWAY = 12  # characters of an answer that would not stand in the stem by chance
LONGEST_PLAIN_STEM = 160  # a longer stem is a passage, which may well hold its answer


def quality_findings(content: Content) -> list[Finding]:
    faults = dict.fromkeys([*_faults(content), *lost_emphasis(content), *_second_language_faults(content)])
    return [Finding(QUALITY_ISSUE, message, field=field) for field, message in faults]


def _second_language_faults(content: Content) -> Iterator[tuple[str, str]]:
    if fault := translation_fault(content):
        yield "text", fault
    for text in content.translation.texts() if content.translation else ():
        if damage := _text_fault(text, printed=True):
            yield "text", f"Its second language {damage}."


def _faults(content: Content) -> Iterator[tuple[str, str]]:
    for field, name, text in _fields(content):
        if fault := _text_fault(text, printed=field != "answer_text"):
            yield field, f"{name} {fault}."
    yield from _leftovers(content)
    yield from debris_in(content)
    yield from _option_faults(content)
    yield from _short_form_faults(content)
    yield from _marks_faults(content)
    if _leaks_answer(content):
        yield "text", "The answer seems to be given away in the question."
    for position, part in enumerate(content.parts, 1):
        yield from (("text", f"Part {part.label or position}: {message}") for _, message in _faults(part))


def _fields(content: Content) -> Iterator[tuple[str, str, str]]:
    yield "text", "The passage", content.passage
    yield "text", "The question", content.text
    yield from ((f"option_{letter}", f"Option {letter}", text) for letter, text in (content.options or {}).items())
    yield from (("text", "An entry to be matched", entry) for pair in content.pairs for entry in pair)
    yield from (("answer_text", "The answer", text) for text in (content.answer_text, *content.accepted))


def _text_fault(text: str, *, printed: bool) -> str | None:
    if broken := _BROKEN.search(text):
        return f"has unreadable characters near “{_near(text, broken.start())}”"
    prose = text
    if any(mark in text for mark in "$\\|`"):
        inlines = list(markup.inlines_of(text))
        prose = " ".join(inline.text for inline in inlines if isinstance(inline, markup.Text))
        for latex in (inline.latex for inline in inlines if isinstance(inline, markup.Maths)):
            if fault := formula_fault(latex):
                return f"has a formula that cannot be shown ({fault}): {latex[:80]}"
        if printed and (loose := _LOOSE_LATEX.search(prose)):
            return f"has a formula that would print as code, near “{_near(prose, loose.start())}”"
    return "has a heap of stray symbols" if _is_heap(prose) else None


def _near(text: str, position: int) -> str:
    return " ".join(re.sub(r"[\x00-\x1f]", " ", text[max(0, position - 15) : position + 15]).split())


def _is_heap(text: str) -> bool:
    stray = _STRAY.findall(text)
    if len(stray) < FEWEST_STRAY - 1:
        return False
    if any(len(set(run)) >= FEWEST_KINDS for run in _STRAY_RUN.findall(text)):
        return True
    dense = len(stray) >= max(FEWEST_STRAY, STRAY_SHARE * len("".join(text.split())))
    return dense and len(set(_RARE_SYMBOL.findall(text))) >= FEWEST_KINDS


def _leftovers(content: Content) -> Iterator[tuple[str, str]]:
    """What the program that wrote the file left in a question. One about such code may show it."""
    stem = markup.without_code(content.text)
    if _PROGRAM_ERROR.search(stem) and not content.options and "?" not in stem:
        yield "text", "This looks like a program's error message, not a question."
    if (found := _WEB_FORMATTING.search(stem)) and not _ABOUT_CODE.search(stem):
        yield (
            "text",
            f"The question has formatting codes that would print, near “{_near(stem, found.start())}”.",
        )
    options = content.options or {}
    labelled = [letter for letter, text in options.items() if _OTHER_OPTION.search(markup.without_code(text))]
    if labelled and len(labelled) < len(options):
        yield f"option_{labelled[0]}", f"Option {labelled[0]} seems to hold pieces of other options or questions."


def _option_faults(content: Content) -> Iterator[tuple[str, str]]:
    seen: dict[str, str] = {}
    for letter, text in (content.options or {}).items():
        # Case is kept: "TT" and "Tt" are different genotypes.
        if (wording := markup.squeezed(text)) and seen.setdefault(wording, letter) != letter:
            yield f"option_{letter}", f"Options {seen[wording]} and {letter} are the same."


def _short_form_faults(content: Content) -> Iterator[tuple[str, str]]:
    if content.format == Format.TRUE_FALSE and content.accepted:
        if {truth_of(answer) for answer in content.accepted} not in ({True}, {False}):
            yield "answer_text", "The answer must be either True or False."
    elif content.format == Format.MATCH and content.pairs:
        lefts = [left.strip() for left, _ in content.pairs if left.strip()]
        if len(content.pairs) < 2:
            yield "text", "There is only one pair to match."
        if any(not right.strip() for _, right in content.pairs):
            yield "text", "An entry on the left has nothing to match on the right."
        if len(set(lefts)) < len(lefts):
            yield "text", "The left column has the same entry twice."


def _marks_faults(content: Content) -> Iterator[tuple[str, str]]:
    parts = [part for part in content.parts if not part.alternative]
    if content.parts_to_attempt and content.parts_to_attempt > len(parts) > 0:
        yield "text", f"It asks for any {content.parts_to_attempt} parts, but has only {len(parts)}."
    elif content.marks and parts and all(part.marks for part in parts):
        marks, count = sorted(part.marks or 0 for part in parts), content.parts_to_attempt or len(parts)
        if not sum(marks[:count]) <= content.marks <= sum(marks[-count:]):
            yield "marks", f"The parts add up to {sum(marks[-count:]):g} marks, but the question has {content.marks:g}."


def _leaks_answer(content: Content) -> bool:
    answers = [answer for answer in (content.answer, *content.accepted) if answer.strip()]
    if not answers:
        return False
    stem = markup.without_code(content.text)
    if stated := _STATED_KEY.search(stem):
        said = stated["said"].strip()
        if content.options and _SAID_LETTER.match(said):
            return True
        if answer_form(said.rstrip(")]")) in map(answer_form, answers):
            return True
    if (tail := _AFTER_THE_QUESTION.search(stem)) and answer_form(tail[1]) in map(answer_form, answers):
        return True
    return _spells_out_only_the_answer(content)


def _spells_out_only_the_answer(content: Content) -> bool:
    answer, text = content.answer.strip(". ").lower(), markup.without_code(content.text).lower()
    if len(answer) < SHORTEST_GIVEAWAY or " " not in answer or len(text) > LONGEST_PLAIN_STEM or answer not in text:
        return False
    others = [option.lower() for letter, option in (content.options or {}).items() if letter != content.key]
    own = set(answer.split())
    # Questions on a given sentence or list repeat its words in every option.
    quoted = any(len(word) > 2 and word in text for option in others for word in set(option.split()) - own)
    return not quoted and not re.search(r"""["“‘]|\s'|:\s*\S""", text)
