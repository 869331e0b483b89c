"""Writes a QTI 2.1 package: an item for each question, a test that orders them, and the manifest."""

import re
from collections.abc import Mapping, Sequence
from html import escape

from questionbank.content import markup
from questionbank.content.draft import Content, Draft
from questionbank.content.render.equations import mathml_equations

from . import lms
from .containers import xml_safe, zipped
from .html_out import Xhtml, file_name, tex
from .qti_in import MANIFEST

_START = '<?xml version="1.0" encoding="UTF-8"?>\n'
_QTI = (
    'xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
    'xsi:schemaLocation="http://www.imsglobal.org/xsd/imsqti_v2p1 '
    'http://www.imsglobal.org/xsd/qti/qtiv2p1/imsqti_v2p1.xsd"'
)
_RESPONSE = '<variable identifier="RESPONSE"/>'


def write(drafts: Sequence[Draft]) -> bytes:
    mathml = mathml_equations(latex for draft in drafts for latex in draft.content.formulas())
    files: dict[str, bytes] = {}
    resources, names = [], [f"Q{number}" for number in range(1, len(drafts) + 1)]
    for name, draft in zip(names, drafts, strict=True):
        own = {f"{name}.xml": _item(name, draft.content, mathml).encode()}
        own |= {f"images/{file_name(figure)}": figure.data or b"" for figure in draft.content.figures}
        listed = "".join(f'<file href="{path}"/>' for path in own)
        resources.append(
            f'<resource identifier="{name}" type="imsqti_item_xmlv2p1" href="{name}.xml">{listed}</resource>'
        )
        files |= own
    references = "".join(f'<assessmentItemRef identifier="{name}" href="{name}.xml"/>' for name in names)
    files["test.xml"] = (
        f'{_START}<assessmentTest {_QTI} identifier="test" title="Questions">'
        '<testPart identifier="part" navigationMode="nonlinear" submissionMode="simultaneous">'
        f'<assessmentSection identifier="section" title="Questions" visible="true">{references}</assessmentSection>'
        "</testPart></assessmentTest>"
    ).encode()
    needs = "".join(f'<dependency identifierref="{name}"/>' for name in names)
    files[MANIFEST] = (
        f'{_START}<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="questions">'
        "<metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata><organizations/>"
        '<resources><resource identifier="test" type="imsqti_test_xmlv2p1" href="test.xml"><file href="test.xml"/>'
        f"{needs}</resource>{''.join(resources)}</resources></manifest>"
    ).encode()
    return zipped(files)


def _quoted(text: str) -> str:
    return escape(xml_safe(text))


def _item(name: str, content: Content, mathml: Mapping[str, str]) -> str:
    def formula(maths: markup.Maths) -> str:
        if not (element := mathml.get(maths.latex)):
            return tex(maths)
        element = re.sub(r' (?:style|stretchy|form)="[^"]*"(?=[^<]*>)', "", element)  # not all are in MathML 2
        return element.replace('display="inline"', 'display="block"', 1) if maths.display else element

    xhtml = Xhtml(content.figures, lambda figure: f"images/{file_name(figure)}", formula, has_styles=False)
    declaration, interaction, is_right = _response(content, xhtml)
    title = _quoted(" ".join(markup.plain(content.text).split())[:60] or name)
    most = f' normalMaximum="{content.marks:g}"' if content.marks else ""
    score = f'<setOutcomeValue identifier="SCORE"><baseValue baseType="float">{content.marks or 1:g}</baseValue>'
    rules = f"<responseCondition><responseIf>{is_right}{score}</setOutcomeValue></responseIf></responseCondition>"
    shown = '<setOutcomeValue identifier="FEEDBACK"><baseValue baseType="identifier">WHY</baseValue></setOutcomeValue>'
    feedback = '<modalFeedback outcomeIdentifier="FEEDBACK" identifier="WHY" showHide="show">'
    return (
        f'{_START}<assessmentItem {_QTI} identifier="{name}" title="{title}" label="type:{content.format.value}" '
        f'adaptive="false" timeDependent="false">{declaration}'
        f'<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"{most}/>'
        '<outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>'
        f"<itemBody>{xhtml(content.text)}{interaction}</itemBody>"
        f"<responseProcessing>{rules if is_right else ''}{shown}</responseProcessing>"
        + (f"{feedback}{xhtml(content.answer_text)}</modalFeedback>" if content.answer_text else "")
        + "</assessmentItem>"
    )


def _declared(kind: str, values: Sequence[str], mapping: str = "", cardinality: str = "single") -> str:
    right = "".join(f"<value>{_quoted(value)}</value>" for value in values)
    return (
        f'<responseDeclaration identifier="RESPONSE" cardinality="{cardinality}" baseType="{kind}">'
        f"{f'<correctResponse>{right}</correctResponse>' if right else ''}{mapping}</responseDeclaration>"
    )


def _response(content: Content, xhtml: Xhtml) -> tuple[str, str, str]:
    """The declaration, the interaction, and the test of a right answer."""
    matches, kind = f'<match>{_RESPONSE}<correct identifier="RESPONSE"/></match>', lms.kind_of(content)
    if kind == "choice":
        options = content.options or {}
        choices = "".join(f'<simpleChoice identifier="{x}">{xhtml(text)}</simpleChoice>' for x, text in options.items())
        interaction = f'<choiceInteraction responseIdentifier="RESPONSE" shuffle="false" maxChoices="1">{choices}'
        keys = [letter for letter in options if letter == content.key]
        return _declared("identifier", keys), f"{interaction}</choiceInteraction>", (matches if keys else "")
    if kind == "match":
        sets = (
            "".join(
                f'<simpleAssociableChoice identifier="{side}{n}" matchMax="1">{xhtml(pair[i])}</simpleAssociableChoice>'
                for n, pair in enumerate(content.pairs)
                if pair[i]
            )
            for i, side in enumerate("LR")
        )
        pairs = [f"L{n} R{n}" for n, pair in enumerate(content.pairs) if all(pair)]
        interaction = f'<matchInteraction responseIdentifier="RESPONSE" shuffle="true" maxAssociations="{len(pairs)}">'
        interaction += "".join(f"<simpleMatchSet>{own}</simpleMatchSet>" for own in sets) + "</matchInteraction>"
        return _declared("directedPair", pairs, cardinality="multiple"), interaction, matches
    if kind == "essay":
        return _declared("string", []), '<extendedTextInteraction responseIdentifier="RESPONSE"/>', ""
    entries = "".join(
        f'<mapEntry mapKey="{_quoted(t)}" mappedValue="1" caseSensitive="false"/>' for t in content.accepted
    )
    declaration = _declared(
        "float" if kind == "number" else "string", content.accepted[:1], f"<mapping>{entries}</mapping>"
    )
    is_right = '<gt><mapResponse identifier="RESPONSE"/><baseValue baseType="float">0</baseValue></gt>'
    return declaration, '<p><textEntryInteraction responseIdentifier="RESPONSE"/></p>', is_right
