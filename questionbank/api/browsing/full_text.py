"""Full-text search in any script. Words are split and folded here, so both databases find the same questions."""

import re
from collections.abc import Iterable

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from questionbank.content.draft import Content
from questionbank.content.offers import in_words
from questionbank.models import Question, SearchText
from questionbank.validation.text.folding import flatten, stem, words

MOST_WORDS, LONGEST_WORD, SHORTEST_PREFIX = 24, 60, 2
MOST_STORED_WORDS = 5000
_SQLITE = "SELECT rowid FROM questionbank_fulltext WHERE questionbank_fulltext MATCH %s"
_POSTGRESQL = (
    "SELECT question_id FROM questionbank_searchtext "
    "WHERE array_to_tsvector(string_to_array(words, ' ')) @@ %s::tsquery"
)


def search(questions: QuerySet[Question], text: str) -> QuerySet[Question]:
    """Those that hold every word of `text`, in any of its forms or as the start of a word. "#12" is question 12."""
    if number := re.fullmatch(r"\s*#([0-9]{1,15})\s*", text):
        return questions.filter(pk=int(number[1]))
    if not (wanted := _words(text)[:MOST_WORDS]):
        return questions.none() if text.strip() else questions
    # A word is only letters or digits, so none of it is syntax to either database.
    if connection.vendor == "postgresql":
        sql, query = _POSTGRESQL, " & ".join(f"('{w}'{':*' if _is_prefix(w) else ''} | '{stem(w)}')" for w in wanted)
    else:
        sql, query = _SQLITE, " AND ".join(f'("{w}"{"*" * _is_prefix(w)} OR "{stem(w)}")' for w in wanted)
    return questions.filter(pk__in=RawSQL(sql, [query]))


def _is_prefix(word: str) -> bool:
    return len(word) >= SHORTEST_PREFIX and not word.isdigit()


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(word[:LONGEST_WORD] for word in words(flatten(text))))


def searchable_words(content: Content, labels: Iterable[str]) -> str:
    found = _words("\n".join([*labels, *in_words(content).texts()]))[:MOST_STORED_WORDS]
    return " ".join(dict.fromkeys([*found, *map(stem, found)]))


def write_search_texts(texts: Iterable[tuple[int, str]]) -> None:
    rows = [SearchText(question_id=question_id, words=text) for question_id, text in texts]
    SearchText.objects.bulk_create(rows, update_conflicts=True, update_fields=["words"], unique_fields=["question"])
