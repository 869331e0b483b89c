"""Which of a question's languages a paper prints."""

import re
from dataclasses import replace

from questionbank.content.draft import Content
from questionbank.content.languages import in_language
from questionbank.content.script import language_of_subject

from .options import names_other_options, printed
from .paper import Item, PaperContent

_OWN_LETTERS = {
    "hi": re.compile(r"(?<![\u0900-\u097f])[कखगघ](?![\u0900-\u097f])"),
    "ur": re.compile(r"(?<!\w)(?:الف|ب|ج|د)(?!\w)"),
}


def is_language_test(item: Item) -> bool:
    """A question on English or on Urdu would be another question in another language."""
    subject = item.candidate.subject
    return "english" in subject.casefold() or bool(language_of_subject(subject))


def versions_of(item: Item, paper: PaperContent) -> list[Content]:
    """As it prints, in each of the paper's languages that it has. With none of them, it prints in its first."""
    content, versions = printed(item), []
    for language in () if is_language_test(item) else paper.languages:
        if (version := in_language(content, language)) and version not in versions:
            versions.append(version)
    return versions or [replace(content, translation=None)]


def languages_lacking(item: Item, paper: PaperContent) -> list[str]:
    if item.is_gap or is_language_test(item):
        return []
    return [language for language in paper.languages if not in_language(item.content, language)]


def lettering_of(content: Content, paper: PaperContent) -> str:
    """The language whose letters its options get: the paper's, unless an option names others by other letters."""
    naming = " ".join(text for text in (content.options or {}).values() if names_other_options(text))
    if not paper.languages or (naming and re.search(r"\b[A-Ea-e]\b", naming)):
        return "en"
    return next((language for language, letters in _OWN_LETTERS.items() if letters.search(naming)), paper.language)


def lettering_in(item: Item, paper: PaperContent) -> str:
    """Of the version that prints first."""
    return lettering_of(versions_of(item, paper)[0], paper) if paper.languages and item.content.options else "en"
