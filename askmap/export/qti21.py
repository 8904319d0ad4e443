"""QTI 2.1, for Blackboard and others: a file for each question, a test and a manifest, in a zip."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from lxml import etree
from lxml.etree import _Element as Element

from askmap.export.escaping import as_html
from askmap.export.feedback import feedback_html
from askmap.export.items import Item, items_of, package_id, report_loss, title_of
from askmap.export.packages import maker, xml_file, zipped
from askmap.export.selected import Selected

_NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
_Q = maker(_NAMESPACE)
_PACKAGE = maker("http://www.imsglobal.org/xsd/imscp_v1p1")
_TEST = "assessment.xml"


def render_qti21(selected: Selected) -> bytes:
    items = items_of(selected)
    title = title_of(selected, items)
    test = package_id(title, items)
    report_loss("A QTI 2.1 package has no hints or tags, so they were left out of", items)
    report_loss(
        "Blackboard may skip matching when it imports QTI: look there for", (item for item in items if item.pairs)
    )
    roots = {"imsmanifest.xml": _manifest(test, items), _TEST: _test(test, title, items)}
    roots |= {_file(item): _item(item) for item in items}
    return zipped({name: xml_file(root) for name, root in roots.items()})


def _file(item: Item) -> str:
    return f"items/{item.id}.xml"


def _manifest(test: str, items: Sequence[Item]) -> Element:
    make = _PACKAGE

    def resource(id: str, kind: str, file: str, *needs: Element) -> Element:
        return make.resource(make.file(href=file), *needs, identifier=id, type=f"imsqti_{kind}_xmlv2p1", href=file)

    return make.manifest(
        make.metadata(make.schema("QTIv2.1 Package"), make.schemaversion("1.0.0")),
        make.organizations(),
        make.resources(
            resource(test, "test", _TEST, *(make.dependency(identifierref=item.id) for item in items)),
            *(resource(item.id, "item", _file(item)) for item in items),
        ),
        identifier=f"{test}_manifest",
    )


def _test(test: str, title: str, items: Sequence[Item]) -> Element:
    runs = [
        (name, list(run))
        for name, run in groupby(items, lambda item: item.sections[-1].label if item.sections else title)
    ]
    sections = (
        _Q.assessmentSection(
            *(_Q.assessmentItemRef(identifier=item.id, href=_file(item)) for item in run),
            identifier=f"section_{number}",
            title=name,
            # A section's title may give a key away.
            visible="false",
        )
        for number, (name, run) in enumerate(runs or [(title, [])], 1)
    )
    part = _Q.testPart(*sections, identifier="part", navigationMode="nonlinear", submissionMode="simultaneous")
    return _Q.assessmentTest(part, identifier=test, title=title)


def _item(item: Item) -> Element:
    """The marking points are feedback, not a rubric in the body, which an importer may take as part of the stem."""
    said = {f"choice_{index}": choice.feedback for index, choice in enumerate(item.choices, 1) if choice.feedback}
    feedback = {name: f"<p>{as_html(text)}</p>" for name, text in said.items()} | {"general": feedback_html(item)}
    shown = [_Q.baseValue("general", baseType="identifier"), *[_Q.variable(identifier="RESPONSE")] * bool(said)]
    return _Q.assessmentItem(
        _declaration(item),
        _outcome("SCORE", "0", normalMaximum="1"),
        _outcome("MAXSCORE", "1"),
        _Q.outcomeDeclaration(identifier="FEEDBACK", cardinality="multiple", baseType="identifier"),
        _Q.itemBody(_Q.div(_Q.p(item.stem)), _interaction(item)),
        _Q.responseProcessing(*_scoring(item), _Q.setOutcomeValue(_Q.multiple(*shown), identifier="FEEDBACK")),
        *(
            _Q.modalFeedback(_parsed(html), outcomeIdentifier="FEEDBACK", identifier=name, showHide="show")
            for name, html in feedback.items()
        ),
        identifier=item.id,
        title=item.name,
        adaptive="false",
        timeDependent="false",
    )


def _parsed(html: str) -> Element:
    return etree.fromstring(f'<div xmlns="{_NAMESPACE}">{html}</div>')


def _outcome(name: str, default: str, **attributes: str) -> Element:
    value = _Q.defaultValue(_Q.value(default))
    return _Q.outcomeDeclaration(value, identifier=name, cardinality="single", baseType="float", **attributes)


def _declaration(item: Item) -> Element:
    declared = _Q.responseDeclaration(identifier="RESPONSE", cardinality="single", baseType="string")
    if item.choices:
        declared.set("baseType", "identifier")
        [right] = (f"choice_{index}" for index, choice in enumerate(item.choices, 1) if choice.is_right)
        declared.append(_Q.correctResponse(_Q.value(right)))
    elif item.pairs:
        declared.attrib.update({"cardinality": "multiple", "baseType": "directedPair"})
        links = [
            f"term_{index} match_{item.descriptions.index(text) + 1}" for index, (_, text) in enumerate(item.pairs, 1)
        ]
        entries = (_Q.mapEntry(mapKey=link, mappedValue=repr(1 / len(links))) for link in links)
        declared.extend([_Q.correctResponse(*map(_Q.value, links)), _Q.mapping(*entries, defaultValue="0")])
    elif item.answers:
        case = str(item.case_matters).lower()
        entries = (_Q.mapEntry(mapKey=answer, mappedValue="1", caseSensitive=case) for answer in item.answers)
        declared.extend(
            [_Q.correctResponse(_Q.value(item.key)), _Q.mapping(*entries, defaultValue="0", upperBound="1")]
        )
    return declared


def _interaction(item: Item) -> Element:
    bound = {"responseIdentifier": "RESPONSE"}
    if item.choices:
        choices = (
            _Q.simpleChoice(each.text, identifier=f"choice_{index}") for index, each in enumerate(item.choices, 1)
        )
        return _Q.choiceInteraction(bound, *choices, shuffle="false", maxChoices="1")
    if item.pairs:
        terms = _match_set("term", [term for term, _ in item.pairs], most=1)
        # No limit where two terms share a description.
        matches = _match_set("match", item.descriptions, most=int(len(item.descriptions) == len(item.pairs)))
        return _Q.matchInteraction(bound, terms, matches, shuffle="false", maxAssociations=str(len(item.pairs)))
    if item.answers:
        return _Q.p(_Q.textEntryInteraction(bound, expectedLength="40"))
    return _Q.extendedTextInteraction(bound, expectedLines="5")


def _match_set(prefix: str, texts: Sequence[str], *, most: int) -> Element:
    return _Q.simpleMatchSet(
        *(
            _Q.simpleAssociableChoice(text, identifier=f"{prefix}_{index}", matchMax=str(most))
            for index, text in enumerate(texts, 1)
        )
    )


def _scoring(item: Item) -> Iterator[Element]:
    given = _Q.variable(identifier="RESPONSE")
    if item.choices:
        test, score = _Q.match(given, _Q.correct(identifier="RESPONSE")), _Q.baseValue("1", baseType="float")
    elif item.form != "open":
        test, score = _Q("not", _Q.isNull(given)), _Q.mapResponse(identifier="RESPONSE")
    else:
        return
    yield _Q.responseCondition(_Q.responseIf(test, _Q.setOutcomeValue(score, identifier="SCORE")))
