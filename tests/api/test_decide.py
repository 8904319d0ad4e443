import pytest

from askmap import api
from askmap.api import Filters
from askmap.core.errors import RequestError


@pytest.fixture
def plasma(sample_map):
    [question] = api.ask(sample_map, filters=Filters(term="plasma", kind="definition")).questions
    return question


@pytest.fixture
def revise(sample, sample_map, write):
    def revise(old, new):
        api.build(write("revised.md", sample.read_text(encoding="utf-8").replace(old, new)), sample_map)
        return api.load(sample_map).questions

    return revise


def test_a_rejected_question_never_comes_back(sample, sample_map, plasma, tmp_path):
    api.decide(sample_map, plasma.id, "reject")
    api.build(sample, sample_map)
    assert plasma.id not in [question.id for question in api.ask(sample_map).questions]
    assert plasma.id not in [question.id for question in api.export(sample_map, tmp_path / "q.csv")]
    assert [question.id for question in api.query(sample_map, "questions", Filters(status="rejected"))] == [plasma.id]


def test_an_edit_survives_a_renamed_section(sample_map, plasma, revise):
    api.decide(sample_map, plasma.id, "edit", question="Define plasma.")
    question = revise("### 1.1 Blood", "### 1.1 The Blood")[plasma.id]
    assert (question.question, question.status, question.stale) == ("Define plasma.", "edited", False)
    assert question.evidence[0].section.endswith("the-blood")


def test_changed_evidence_makes_a_decided_question_stale_until_it_is_accepted(sample_map, plasma, revise, tmp_path):
    api.decide(sample_map, plasma.id, "accept")
    assert revise("liquid portion of blood", "watery part of blood")[plasma.id].stale
    assert [decision.stale for decision in api.query(sample_map, "decisions")] == [True]
    assert plasma.id not in [question.id for question in api.export(sample_map, tmp_path / "q.csv")]
    assert not api.decide(sample_map, plasma.id, "accept").stale


def test_changed_evidence_removes_an_undecided_question(plasma, revise, questions):
    kept = revise("liquid portion of blood", "watery part of blood")
    assert plasma.id not in kept
    assert len(kept) > len(questions) - 8


def test_a_set_keeps_its_questions(sample_map, plasma, revise):
    api.ask(sample_map, filters=Filters(term="plasma", kind="definition"), set_name="quiz")
    revise("liquid portion of blood", "watery part of blood")
    assert [(question.id, question.stale) for question in api.query(sample_map, "questions", Filters(set="quiz"))] == [
        (plasma.id, True)
    ]


def test_rejecting_a_term_withdraws_what_rests_on_it(sample_map):
    [term] = api.query(sample_map, "terms", Filters(term="glucagon"))
    api.decide(sample_map, term.id, "reject")
    assert not [
        question for question in api.ask(sample_map).questions if "glucagon" in (*question.terms, *question.choices)
    ]
    api.decide(sample_map, term.id, "accept")
    assert api.ask(sample_map, filters=Filters(term="glucagon")).questions


def test_a_new_key_stays_among_the_choices(sample_map, questions):
    old = next(question for question in questions if question.choices)
    new = api.decide(sample_map, old.id, "edit", answer="the spleen")
    assert new.choices.index("the spleen") == old.choices.index(old.answer)
    assert new.accepted_answers == ("the spleen",)
    with pytest.raises(RequestError, match="among them"):
        api.decide(sample_map, old.id, "edit", choices=["liver", "lung"])


def test_a_teacher_can_overrule_a_check(sample_map):
    dropped = next(item.question for item in api.query(sample_map, "candidates") if item.rejected_by)
    api.decide(sample_map, dropped.id, "accept")
    assert dropped.id in [question.id for question in api.ask(sample_map).questions]


def test_an_unknown_id_or_an_empty_edit(sample_map, plasma):
    with pytest.raises(RequestError, match="Nothing in the map"):
        api.decide(sample_map, "q-0", "accept")
    with pytest.raises(RequestError, match="An edit"):
        api.decide(sample_map, plasma.id, "edit")


def test_new_choices_keep_their_feedback_and_lose_the_hints_that_named_the_old(sample_map, questions):
    old = next(question for question in questions if question.kind == "multiple-choice")
    new = api.decide(sample_map, old.id, "edit", choices=["a new choice", old.answer])
    assert new.feedback == ("", old.feedback[old.choices.index(old.answer)])
    assert new.hints == old.hints[:1]


@pytest.mark.parametrize("kind", ["matching", "verification"])
def test_a_key_that_does_not_fit_its_kind_is_refused(sample_map, kind):
    [question] = api.ask(sample_map, n=1, filters=Filters(kind=kind)).questions
    with pytest.raises(RequestError, match=kind):
        api.decide(sample_map, question.id, "edit", answer="perhaps")


def test_corrections_and_their_undoing_are_kept_by_each_store(sample_map, tmp_path):
    api.edit_term(sample_map, "plasma", name="blood plasma", definition="the watery part of blood")
    api.merge_terms(sample_map, "venule", "vein")
    api.add_term(sample_map, "glucose", definition="a sugar of the blood")
    own = api.add_question(sample_map, "What raises glucose?", "glucagon", section="2.1")
    api.save_set(sample_map, "mine", [own.id])
    api.delete_set(sample_map, "mine")
    api.undo(sample_map)
    copied = api.copy(sample_map, tmp_path / "copy.askmap")
    assert copied.terms["blood plasma"].definition == "the watery part of blood"
    assert "venule" in copied.terms["vein"].aliases and "glucose" in copied.terms
    assert [question.id for question in copied.sets["mine"].questions] == [own.id]
    assert [step.undone for step in copied.steps] == [False] * 5 + [True]
