"""A question's figure in one paper. The bank's question, and its words in the paper, stay as they are."""

from collections.abc import Sequence
from dataclasses import replace

from papers.assembly.derived import after_edit
from papers.assembly.paper import Item, PaperContent
from papers.diagrams.placing import drawn_in_answer, illustrated, own_figures, with_figure
from papers.feedback.requests import Redraw
from questionbank import api as bank
from questionbank.content import mentions
from questionbank.content.draft import Content, Figure
from questionbank.models import QuestionVersion


class FigureByHand(bank.Refused):
    """What was asked can be done only in the figure's form."""

    def __init__(self, message: str, index: int, side: int) -> None:
        super().__init__(message)
        self.index, self.side = index, side


def put_figure(paper: PaperContent, index: int, side: int, figure: Figure | None) -> tuple[PaperContent, list[str]]:
    """The changed paper, and what the teacher should now check."""
    place, name = paper.places[index], paper.name_of(index)
    item = place.sides[side]
    if figure is None and not own_figures(item.content):
        raise bank.Refused(f"{name} has no figure to remove.")
    content, notes = with_figure(item.content, figure), []
    if figure is None and (item.vi_alternative or mentions.FIGURE.search(content.whole_text)):
        notes = [f"{name} may not be answerable without its figure. Edit its words, swap it, or add the figure again."]
    had_one = figure is not None and bool(own_figures(item.content))
    new = replace(item, content=content)
    return paper.with_place(index, place.with_side(side, after_edit(item.content, new) if had_one else new)), notes


def redraw(paper: PaperContent, requests: Sequence[Redraw], *, alone: bool) -> tuple[PaperContent, list[str]]:
    """Raises `FigureByHand` if that is all there is to say and the feedback asked for nothing else."""
    before, notes, by_hand = paper, [], []
    for request in requests:
        sides, name = paper.places[request.index].sides, paper.name_of(request.index)
        fitting = (n for n, item in enumerate(sides) if bool(own_figures(item.content)) != (request.action == "add"))
        side = min(request.side or next(fitting, 0), len(sides) - 1)
        figure = _figure_known(sides[side]) if request.action == "add" else None
        if figure or request.action == "remove":
            paper, more = put_figure(paper, request.index, side, figure)
            notes += more
        else:
            cause = (
                f"Say how the figure of {name} should look"
                if own_figures(sides[side].content)
                else f"The words of {name} do not fix a figure, so draw it"
            )
            by_hand.append(FigureByHand(f"{cause} in its form: Figure, under the question.", request.index, side))
    if by_hand and alone and paper == before:
        raise by_hand[0]
    return paper, notes + [str(one) for one in by_hand]


def _figure_known(item: Item) -> Figure | None:
    """The one it came with, if that was removed, or the one in its answer, or else the one that its words fix."""
    if own_figures(item.content):
        return None
    original: Content = QuestionVersion.objects.get(pk=item.version or 0).content
    known = own_figures(original) or drawn_in_answer(item.content) or own_figures(illustrated(item.content))
    return next(iter(known), None)
