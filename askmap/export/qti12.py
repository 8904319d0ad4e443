"""QTI 1.2 as Canvas writes it: one quiz, with its settings and a manifest, in a zip."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from askmap.export.escaping import as_html
from askmap.export.feedback import feedback_html
from askmap.export.items import Item, items_of, package_id, report_loss, title_of
from askmap.export.packages import maker, xml_file, zipped
from askmap.export.selected import Selected
from askmap.export.sources import credit

_Q = maker("http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
_CANVAS = maker("http://canvas.instructure.com/xsd/cccv1p0")
_PACKAGE = maker("http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
_TYPES = {
    "choice": "multiple_choice_question",
    "yes-no": "true_false_question",
    "typed": "short_answer_question",
    "matching": "matching_question",
    "open": "essay_question",
}
_RESPONSE = "response1"


def render_qti12(selected: Selected) -> bytes:
    items = items_of(selected)
    title = title_of(selected, items)
    # Canvas knows a quiz and its questions by their ids, so two selections must share none.
    quiz = package_id(title, items)
    report_loss("Canvas has no hints or tags, so they were left out of", items)
    report_loss("Canvas ignores case, which matters in", (item for item in items if item.case_matters))
    section = _Q.section(*(_item(item, quiz) for item in items), ident="root_section")
    assessment = _Q.assessment(_metadata(cc_maxattempts="1"), section, ident=quiz, title=title)
    settings = _CANVAS.quiz(
        _CANVAS.title(title),
        _CANVAS.description(f"<p>{as_html(credit(selected.concept_map.book))}.</p>"),
        _CANVAS.shuffle_answers("false"),
        _CANVAS.scoring_policy("keep_highest"),
        _CANVAS.quiz_type("assignment"),
        _CANVAS.points_possible(f"{len(items):.1f}"),
        _CANVAS.show_correct_answers("true"),
        _CANVAS.allowed_attempts("1"),
        _CANVAS.available("false"),
        identifier=quiz,
    )
    questions, meta = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    roots = {
        "imsmanifest.xml": _manifest(quiz, questions, meta),
        questions: _Q.questestinterop(assessment),
        meta: settings,
    }
    return zipped({name: xml_file(root) for name, root in roots.items()})


def _manifest(quiz: str, questions: str, meta: str) -> Element:
    make, kind = _PACKAGE, "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    needs = make.dependency(identifierref=f"{quiz}_meta")
    return make.manifest(
        make.metadata(make.schema("IMS Content"), make.schemaversion("1.1.3")),
        make.organizations(),
        make.resources(
            make.resource(make.file(href=questions), needs, identifier=quiz, type="imsqti_xmlv1p2"),
            make.resource(make.file(href=meta), identifier=f"{quiz}_meta", type=kind, href=meta),
        ),
        identifier=f"{quiz}_manifest",
    )


def _metadata(**fields: str) -> Element:
    return _Q.qtimetadata(*(_Q.qtimetadatafield(_Q.fieldlabel(name), _Q.fieldentry(fields[name])) for name in fields))


def _html(html: str) -> Element:
    return _Q.material(_Q.mattext(html, texttype="text/html"))


def _plain(text: str) -> Element:
    return _Q.material(_Q.mattext(text, texttype="text/plain"))


def _label(index: int) -> str:
    """Canvas tells answers apart by the first digits in their ids."""
    return str(1001 + index)


def _item(item: Item, quiz: str) -> Element:
    id = f"{quiz}_{item.id}"
    fields = _metadata(
        question_type=_TYPES[item.form], points_possible="1", assessment_question_identifierref=f"{id}_bank"
    )
    said = {_label(index): choice.feedback for index, choice in enumerate(item.choices) if choice.feedback}
    feedback = {"general": feedback_html(item)} | {label: f"<p>{as_html(text)}</p>" for label, text in said.items()}
    return _Q.item(
        _Q.itemmetadata(fields),
        _Q.presentation(_html(f"<p>{as_html(item.stem)}</p>"), *_responses(item)),
        _Q.resprocessing(
            _Q.outcomes(_Q.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")),
            _condition([_Q.other()], _show("general"), goes_on=True),
            *(_condition([_equal(label)], _show(label), goes_on=True) for label in said),
            *_scoring(item),
        ),
        *(_Q.itemfeedback(_Q.flow_mat(_html(html)), ident=f"{name}_fb") for name, html in feedback.items()),
        ident=id,
        title=item.name,
    )


def _options(materials: list[Element]) -> Element:
    return _Q.render_choice(*(_Q.response_label(each, ident=_label(index)) for index, each in enumerate(materials)))


def _responses(item: Item) -> Iterator[Element]:
    if item.choices:
        shown = [_html(f"<p>{as_html(choice.text)}</p>") for choice in item.choices]
        options = _options([_plain("True"), _plain("False")] if item.form == "yes-no" else shown)
        yield _Q.response_lid(options, ident=_RESPONSE, rcardinality="Single")
    elif item.pairs:
        for index, (term, _) in enumerate(item.pairs):
            options = _options(list(map(_plain, item.descriptions)))
            yield _Q.response_lid(_plain(term), options, ident=f"response_{index + 1}")
    else:
        box = _Q.render_fib(_Q.response_label(ident="answer1", rshuffle="No"))
        yield _Q.response_str(box, ident=_RESPONSE, rcardinality="Single")


def _scoring(item: Item) -> Iterator[Element]:
    right = [_label(index) for index, choice in enumerate(item.choices) if choice.is_right] or item.answers
    if right:
        # Canvas reads tests that stand side by side as alternatives.
        yield _condition(list(map(_equal, right)), _Q.setvar("100", action="Set", varname="SCORE"))
    for index, (_, description) in enumerate(item.pairs):
        test = _equal(_label(item.descriptions.index(description)), f"response_{index + 1}")
        yield _condition([test], _Q.setvar(f"{100 / len(item.pairs):.2f}", action="Add", varname="SCORE"), goes_on=True)
    if item.form == "open":
        yield _condition([_Q.other()])


def _equal(value: str, response: str = _RESPONSE) -> Element:
    return _Q.varequal(value, respident=response)


def _show(name: str) -> Element:
    return _Q.displayfeedback(feedbacktype="Response", linkrefid=f"{name}_fb")


def _condition(tests: list[Element], *actions: Element, goes_on: bool = False) -> Element:
    return _Q.respcondition({"continue": "Yes" if goes_on else "No"}, _Q.conditionvar(*tests), *actions)
