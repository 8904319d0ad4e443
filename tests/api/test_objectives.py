import pytest
from lxml import html

from askmap import api
from askmap.api import Filters
from askmap.core.errors import RequestError
from askmap.core.records import Objective
from askmap.models import Models
from askmap.planner.keys import pick_keys, plan_sentences
from askmap.planner.objectives import plan_for

FOREIGN = "Explain the causes of the French Revolution"


def section_of(question, built):
    return built.book.section[built.book.home(question.evidence[0].section)].number


def test_the_books_objectives_get_questions_that_name_them(sample_map, questions):
    objectives, named = api.query(sample_map, "objectives"), {question.id: question.objective for question in questions}
    assert len(objectives) == 12 and sum(bool(item.fits) for item in objectives) >= 11
    assert {id for id, objective in named.items() if objective} == {id for item in objectives for id, _ in item.fits}
    [blood] = [item for item in questions if item.answer == "hemoglobin" or item.question == "What is hemoglobin?"][:1]
    assert blood.objective == "Explain how blood carries oxygen"


def test_an_objective_in_other_words_finds_its_section_and_leaves_no_trace(sample_map):
    wanted = "Describe how the body keeps blood sugar steady"
    chosen, built = api.ask(sample_map, n=3, filters=Filters(objective=wanted)).questions, api.load(sample_map)
    assert chosen and {(section_of(item, built), item.objective) for item in chosen} == {("2.1", wanted)}
    assert wanted not in [item.text for item in built.objectives.values()]
    assert set(chosen) <= set(api.query(sample_map, "questions", Filters(objective=wanted)))
    assert "glucose" in api.query(sample_map, "sentences", Filters(objective=wanted))[0].text


@pytest.mark.parametrize(
    ("objective", "kinds"),
    [
        ("Compare insulin and glucagon", ("comparison", "forced-choice")),
        ("Define anemia", ("definition", "prompt", "multiple-choice", "matching")),
        ("Explain why steroid hormones can enter cells", ("explanation",)),
    ],
)
def test_the_verb_steers_the_kind(sample_map, objective, kinds):
    assert api.ask(sample_map, n=1, filters=Filters(objective=objective)).questions[0].kind in kinds


def test_the_objective_decides_whether_a_sentence_has_a_key(sample_map):
    built = api.load(sample_map)
    sentence = next(item for item in built.sentences if "dissolve in lipids" in item.text)
    near, far = Objective("a", "Explain how hormones enter cells"), Objective("b", "Identify the regions of the brain")
    models = Models()
    plans = list(plan_sentences(built, pick_keys(built, [sentence], models), {}))
    for_near, for_far = plan_for([(near, [plans]), (far, [plans])], built, models)
    assert "dissolve in lipids" in for_near[0].key and not for_far


def test_what_the_book_does_not_teach_gets_no_questions_and_says_so(sample_map, questions):
    selection = api.ask(sample_map, filters=Filters(objective=FOREIGN))
    assert not selection.questions and f"does not teach “{FOREIGN}”" in selection.shortfall
    assert api.query(sample_map, "questions") == questions
    with pytest.raises(RequestError, match="needs words"):
        api.ask(sample_map, filters=Filters(objective=" "))


def test_a_teachers_list_is_reported_with_its_gaps_and_outlives_a_rebuild(sample, sample_map, write, tmp_path):
    mine = "Describe how <neurons> pass signals to each other"
    api.build(sample, sample_map, objectives=write("aims.csv", f"Week;Objective\n1;{mine}\n2;{FOREIGN}\n"))
    assert mine in [item.objective for item in api.ask(sample_map, output=tmp_path / "report.html").questions]
    page = html.parse(tmp_path / "report.html").getroot()
    taught, untaught = page.xpath("//h2[@id='objectives']/following-sibling::table[1]/tbody/tr")[:2]
    assert mine in taught.text_content() and page.get_element_by_id(taught.xpath(".//@href")[0][1:]) is not None
    assert "does not teach" in untaught.text_content()
    api.build(sample, sample_map)
    assert [item.text for item in api.query(sample_map, "objectives") if item.origin == "user"] == [mine, FOREIGN]
    assert mine in [item.objective for item in api.query(sample_map, "questions")]


def test_a_defined_term_is_taught_whatever_the_headings(write, tmp_path):
    text = "# Notes\n\nRivers carry sand to the sea. A **levee** is a bank of sediment that a flooding river builds."
    api.build(write("notes.md", text), tmp_path / "map")
    [question] = api.ask(tmp_path / "map", n=1, filters=Filters(objective="Define a levee")).questions
    assert question.terms == ("levee",)
