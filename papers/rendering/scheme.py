"""What markers work from: the marking scheme, and the key of all sets."""

from dataclasses import replace

from papers.assembly.languages import versions_of
from papers.assembly.options import key_of
from papers.assembly.paper import SET_NAMES, Item, PaperContent, Place
from questionbank.content import markup
from questionbank.content.render.layout import Entry, Row
from questionbank.content.words import words_in

from .compose import for_staff, header_of, number_of, outline
from .document import Block, Document, Grid, Heading, Layout, Letterhead
from .entries import answer_entry, letters_for, matches

KEY_COLUMNS = 5
MAX_KEY_LENGTH = 24  # of a short form's answer on the one-page key


def marking_scheme(paper: PaperContent, letterhead: Letterhead, layout: Layout, label: str = "") -> Document:
    blocks: list[Block] = []
    for piece in outline(paper):
        if isinstance(piece, Heading):
            blocks.append(piece)
        elif isinstance(piece, int):
            place = paper.places[piece]
            slot = paper.blueprint.at(place.address)[1]
            if slot.attempt < slot.count and (not piece or paper.places[piece - 1].address != place.address):
                counts = {"attempt": slot.attempt, "count": slot.count}
                note = words_in(paper.language).gettext("Any {attempt} of the next {count} questions count.", **counts)
                blocks.append(Entry("", (Row(note, role="note"),), paper.language))
            blocks.append(answer_entry(paper, piece))
    title = ", ".join(filter(None, ["Marking scheme", label]))
    return Document(header_of(paper, letterhead, title), for_staff(layout), tuple(blocks))


def _short_key(place: Place, paper: PaperContent) -> str:
    words = words_in(paper.language)

    def one(item: Item) -> str:
        content = versions_of(item, paper)[0]
        letter = letters_for(content, paper)
        text = (
            letter(key_of(item))
            if content.options
            else matches(content, item.order, letter) or " / ".join(content.accepted)
        )
        return text if content.pairs or len(markup.plain(text)) <= MAX_KEY_LENGTH else words.gettext("see scheme")

    return f" {words.gettext('OR')} ".join(filter(None, map(one, place.sides)))


def answer_key(sets: list[PaperContent], letterhead: Letterhead, layout: Layout) -> Document:
    """Every set's objective answers, side by side."""
    paper, words = sets[0], words_in(sets[0].language)
    keys = [[number_of(paper, i), *(_short_key(one.places[i], one) for one in sets)] for i in range(len(paper.places))]
    keys = [row for row in keys if any(row[1:])]
    across = max(1, min(KEY_COLUMNS if len(sets) < 3 else 3, -(-len(keys) // 10)))
    down = -(-len(keys) // across)
    set_names = [words.gettext("Set {name}", name=name) for name in SET_NAMES[: len(sets)]]
    names = [words.gettext("Q"), *(set_names if len(sets) > 1 else [words.gettext("Key")])]
    rows = [[markup.bold(name) for name in names] * across]
    rows += [[cell for key in keys[row::down] for cell in (markup.bold(key[0]), *key[1:])] for row in range(down)]
    notes = [words.gettext("Written answers are in the marking scheme.")] if len(keys) < len(paper.places) else []
    blocks: list[Block] = [Grid(markup.table(rows))] if keys else []
    blocks += [Entry("", (Row(" ".join(notes), role="note"),), paper.language)] if notes else []
    size = 10.5 if down <= 25 and len(sets) < 3 else 8
    return Document(header_of(paper, letterhead, "Answer key"), replace(for_staff(layout), size=size), tuple(blocks))
