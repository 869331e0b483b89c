"""A language model drafts a question's second language, for a person to accept."""

from pydantic import BaseModel

from questionbank.assistants import LanguageModel
from questionbank.base.errors import BadReply
from questionbank.content.draft import Content
from questionbank.content.languages import all_texts, has_words
from questionbank.content.loose import tightened
from questionbank.content.words import LANGUAGE_NAMES

_TRANSLATE = (
    "Translate each of the exam question's texts into {language}, with the terms that school textbooks in {language} "
    "use. Give one translation for each text, in their order. Keep every number, every formula between dollar signs, "
    "every blank, table and picture reference as it is. Do not make the question easier, and do not answer it."
)


class Translation(BaseModel):
    texts: list[str]


def draft_translation(model: LanguageModel, content: Content, language: str) -> list[str]:
    """One text for each of `all_texts`. Those that have no words stay blank, and print as they are."""
    texts = all_texts(content)
    wanted = [{"name": name, "text": text} for name, text in texts if has_words(text)]
    reply = model.ask(_TRANSLATE.format(language=LANGUAGE_NAMES[language]), {"texts": wanted}, Translation)
    if len(reply.texts) != len(wanted) or not all(map(str.strip, reply.texts)):
        raise BadReply("The language model left part of a question out of its translation.")
    translated = iter(reply.texts)
    return [tightened(next(translated)) if has_words(text) else "" for _, text in texts]
