"""What each repair does to a question's content. `target` is "text" or an option's letter."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Figure, Format, Region, written_format
from questionbank.content.offers import AS_PRINTED, in_words

LONGEST_ALT = 2000


def with_text(content: Content, target: str, text: str) -> Content:
    if target == "text":
        figures = {figure.sha256 for figure in content.figures if figure.type != AS_PRINTED}
        kept = [markup.picture(sha256) for sha256 in markup.pictures(content.text) if sha256 in figures]
        changed = replace(content, text="\n".join([text, *kept]))
    else:
        options = dict(sorted({**(content.options or {}), target: text}.items()))
        changed = replace(content, options=options, format=content.format if content.format.has_options else Format.MCQ)
    gone = {*content.pictures()} - {*changed.pictures()}  # pictures that stood for the old words go with them
    return replace(changed, figures=[figure for figure in content.figures if figure.sha256 not in gone])


def with_crop(content: Content, target: str, figure: Figure) -> Content:
    """The picture stands instead of the words."""
    return as_printed(content if has_field(content, target) else with_text(content, target, ""), {target: [figure]})


def has_field(content: Content, name: str) -> bool:
    """`name` may also be a part's place, counted from 1."""
    return name == "text" or name in (content.options or {}) or (name.isdigit() and int(name) <= len(content.parts))


def as_printed(content: Content, pictures: Mapping[str, Sequence[Figure]]) -> Content:
    """By field. The first picture of each keeps the words that it stands for, by which the question is found."""
    drawings = {figure.sha256 for figure in content.figures if figure.type != AS_PRINTED}
    added: list[Figure] = []

    def changed(name: str, text: str, as_words: str) -> str:
        if name not in pictures:
            return text
        words = " ".join(markup.PICTURE.sub("", as_words).split())[:LONGEST_ALT]
        own = [replace(f, type=AS_PRINTED, alt="" if index else words) for index, f in enumerate(pictures[name])]
        added.extend(own)
        lines = (
            line for line in text.split("\n") if (found := markup.PICTURE.fullmatch(line)) and found["sha"] in drawings
        )
        return "\n".join([*(markup.picture(figure.sha256) for figure in own), *lines])

    worded = in_words(content)
    parts = zip(content.parts, worded.parts, strict=True)
    result = replace(
        content,
        text=changed("text", content.text, worded.text),
        options=worded.options and {k: changed(k, (content.options or {})[k], v) for k, v in worded.options.items()},
        parts=[replace(own, text=changed(str(n), own.text, said.text)) for n, (own, said) in enumerate(parts, 1)],
    )
    gone = {*content.pictures()} - {*result.pictures()}
    return replace(result, figures=_unique([*(f for f in content.figures if f.sha256 not in gone), *added]))


def with_words_of(content: Content, other: Content) -> Content:
    """Another reading's words, with this one's figures, key, marks and translation."""
    kept = as_reread(content, replace(other, key=None, marks=None, answer_text=""))
    if content.options and any(map(markup.pictures, content.options.values())):
        kept.options = content.options
    if len(kept.parts) == len(content.parts):
        pairs = zip(content.parts, kept.parts, strict=True)
        kept.parts = [replace(own, text=new.text, options=new.options) for own, new in pairs]
    lost = [sha256 for sha256 in markup.pictures(content.whole_text) if sha256 not in kept.pictures()]
    kept.text = "\n".join([kept.text, *map(markup.picture, lost)])
    return replace(kept, figures=content.figures, translation=content.translation)


def with_figure(content: Content, figure: Figure) -> Content:
    text = f"{content.text}\n{markup.picture(figure.sha256)}".strip()
    return replace(content, text=text, figures=_unique([*content.figures, figure]))


def with_figure_replaced(content: Content, old: Figure, new: Figure) -> Content:
    changed = content.mapped(lambda text: text.replace(f"(figure:{old.sha256})", f"(figure:{new.sha256})"))
    figures = [replace(new, alt=old.alt, type=old.type) if figure == old else figure for figure in content.figures]
    return replace(changed, figures=_unique(figures))


def as_reread(content: Content, read: Content) -> Content:
    """What was read again, with what the rectangle does not show: the key, the marks, a shared passage."""
    same_kind = bool(read.options) == bool(content.options)
    kept = replace(
        read,
        key=read.key or (content.key if read.options else None),
        answer_text=read.answer_text or content.answer_text,
        accepted=read.accepted or (content.accepted if same_kind else []),
        marks=read.marks or content.marks,
        passage=read.passage or content.passage,
        translation=read.translation or content.translation,
        format=content.format if same_kind else read.format,
    )
    return replace(kept, figures=_unique([*read.figures, *(f for f in content.figures if f.sha256 in kept.pictures())]))


def split_text(content: Content, first_text: str, second_text: str) -> tuple[Content, Content]:
    """The options and parts follow the last words, so they go with the second. Neither inherits the key."""
    first = Content(first_text, format=written_format(content.marks), marks=content.marks, passage=content.passage)
    second = replace(content, text=second_text, key=None, answer_text="")
    first.answer_text = content.answer_text
    first.figures = [figure for figure in content.figures if figure.sha256 in first.pictures()]
    only_first = {*first.pictures()} - {*second.pictures()}
    return first, replace(second, figures=[figure for figure in content.figures if figure.sha256 not in only_first])


def split_regions(regions: list[Region], second: Region) -> tuple[list[Region], list[Region]]:
    """A block's rectangles before and from the top of `second`."""
    left, top, right, bottom = second.bbox
    for index, region in enumerate(regions):
        x0, y0, x1, y1 = region.bbox
        if region.page == second.page and left < x1 and x0 < right and top < y1 and y0 < bottom:
            above = [replace(region, bbox=(x0, y0, x1, top))] if top > y0 + 1 else []
            return [*regions[:index], *above], [second, *regions[index + 1 :]]
    return regions, []


def merged(first: Content, second: Content) -> Content:
    earlier, later = list((first.options or {}).values()), list((second.options or {}).values())
    shifted = LETTERS[len(earlier) + LETTERS.index(second.key) :][:1] if second.key in (second.options or {}) else None
    return replace(
        first,
        text="\n".join(filter(None, [first.text, second.text])),
        options=dict(zip(LETTERS, earlier + later, strict=False)) or None,
        key=first.key or shifted,
        answer_text="\n".join(filter(None, [first.answer_text, second.answer_text])),
        format=second.format if later and not earlier else first.format,
        marks=first.marks or second.marks,
        figures=_unique([*first.figures, *second.figures]),
        passage="\n".join(dict.fromkeys(filter(None, [first.passage, second.passage]))),
        accepted=list(dict.fromkeys([*first.accepted, *second.accepted])),
        pairs=[*first.pairs, *second.pairs],
        parts=[*first.parts, *second.parts],
    )


def _unique(figures: list[Figure]) -> list[Figure]:
    return list({figure.sha256: figure for figure in figures}.values())
