from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askmap import api
from askmap.api import Filters
from askmap.core.errors import RequestError
from askmap.kg import MapFile


def on(concept_map, name):
    return [question for question in concept_map.questions.values() if name in question.terms]


def state(concept_map):
    return concept_map.terms, concept_map.facts, concept_map.questions, concept_map.sets, concept_map.sentences


@pytest.fixture
def revise(sample, sample_map, write):
    def revise(*changes):
        text = sample.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        return api.build(write("revised.md", text), sample_map)

    return revise


def test_a_renamed_term_keeps_its_id_and_facts_and_is_asked_about_anew(sample_map):
    before = api.load(sample_map)
    term = api.edit_term(sample_map, "plasma", name="serum")
    after = api.load(sample_map)
    assert (term.id, term.aliases) == (before.terms["plasma"].id, ("plasma",))
    assert "plasma" not in after.terms and len(after.facts) == len(before.facts)
    assert on(after, "serum") and all(question.stale for question in on(after, "serum"))
    assert not any(question.stale for question in on(after, "neuron"))
    asked = api.ask(sample_map, filters=Filters(term="plasma")).questions
    assert any("serum" in f"{item.question} {item.answer}".lower() for item in asked)


def test_a_merge_marks_each_question_that_sets_the_two_against_each_other(sample_map):
    before = api.load(sample_map)
    both = [item.id for item in before.questions.values() if {"vein", "venule"} <= {*item.choices, *item.terms}]
    vein = api.merge_terms(sample_map, "venule", "vein")
    after = api.load(sample_map)
    assert both and all(after.questions[id].stale for id in both)
    assert "venule" in vein.aliases and vein.definition == before.terms["vein"].definition
    assert api.query(sample_map, "terms", Filters(term=before.terms["venule"].id)) == [vein]
    assert not any("venule" in (fact.start, *fact.end_terms) for fact in after.facts.values())
    api.save_set(sample_map, "kept", both)
    assert all(question.stale for question in api.query(sample_map, "questions", Filters(set="kept")))


def test_an_alias_counts_as_an_answer_and_marks_nothing(sample_map):
    [key, *_] = [item for item in api.load(sample_map).questions.values() if item.typed and item.answer in item.terms]
    api.edit_term(sample_map, key.answer, aliases=["class word"])
    after = api.load(sample_map)
    assert "class word" in after.questions[key.id].accepted_answers
    assert not any(question.stale for question in after.questions.values())


def test_an_added_term_is_linked_asked_about_and_outlasts_a_rebuild(sample_map, revise):
    term = api.add_term(sample_map, "glucose", definition="a simple sugar that the blood carries to cells as fuel")
    assert (term.origin, term.section) == ("user", "the-human-body/control/hormones/keeping-a-balance")
    rebuilt = revise(("a familiar example", "a well-known example"))
    assert rebuilt.graph.has_edge("insulin", "glucose") and rebuilt.graph.has_edge("glucose", "blood")
    asked = api.ask(sample_map, filters=Filters(term="glucose", kind=["definition", "prompt"])).questions
    assert [item.evidence[0].place for item in asked if "sugar" in item.explanation] == ["added by the teacher"]
    api.edit_term(sample_map, "glucose", definition="the sugar of the blood")
    after = api.load(sample_map)
    assert [fact.end for fact in after.definitions["glucose"]] == ["the sugar of the blood"]
    assert all(item.stale for item in after.questions.values() if "simple sugar" in item.explanation)


def test_adding_a_removed_term_brings_it_back(sample_map):
    before = api.load(sample_map)
    api.decide(sample_map, before.terms["axon"].id, "reject")
    assert api.add_term(sample_map, "Axons") == before.terms["axon"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda map: api.add_term(map, "Arteries"), "already has"),
        (lambda map: api.add_term(map, " ... "), "a letter or a digit"),
        (lambda map: api.edit_term(map, "vein", name="Artery"), "merge the two"),
        (lambda map: api.edit_term(map, "vein", aliases=["artery"]), "merge the two"),
        (lambda map: api.edit_term(map, "vein", definition="x" * 20_000), "at most"),
        (lambda map: api.merge_terms(map, "vein", "veins"), "itself"),
        (lambda map: api.correct_fact(map, "f-none", end="x"), "No fact"),
        (lambda map: api.add_question(map, "Which?", "Vein", distractors=["vein"], section="1.2"), "both"),
        (lambda map: api.add_question(map, "Which?", "vein", section="1.2", evidence="Veins are blue."), "word for"),
        (lambda map: api.save_set(map, "week 1", ["q-none"]), "No question"),
        (api.undo, "nothing to undo"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused_and_saves_nothing(sample_map, change, message):
    with pytest.raises(RequestError, match=message):
        change(sample_map)
    assert not api.load(sample_map).log


def test_a_corrected_fact_marks_its_questions(sample_map):
    before = api.load(sample_map)
    question = next(item for item in before.questions.values() if item.facts)
    fact = api.correct_fact(sample_map, question.facts[0], end="something that insulin needs", qualifier="often")
    assert (fact.qualifier, fact.evidence) == ("often", before.facts[fact.id].evidence)
    after = api.load(sample_map)
    assert after.questions[question.id].stale and "corrected" in after.grounds.fault(after.questions[question.id])


def test_a_question_of_ones_own_is_exported_and_is_marked_when_its_evidence_goes(sample_map, revise, tmp_path):
    sentence = "A shortage of insulin causes diabetes mellitus."
    own = api.add_question(
        sample_map,
        "What is short in diabetes?",
        "insulin",
        distractors=["iron", "fibrin"],
        section="2.1",
        evidence=sentence,
    )
    assert (own.kind, own.source, own.status, own.terms) == ("multiple-choice", "teacher", "accepted", ("insulin",))
    assert own in api.export(sample_map, tmp_path / "quiz.xml")
    assert revise((sentence, "")).questions[own.id] == replace(own, stale=True)


def test_a_question_of_ones_own_on_a_corrected_sentence_needs_no_second_check(sample_map):
    fact = next(item for item in api.load(sample_map).facts.values() if item.role == "body")
    api.correct_fact(sample_map, fact.id, end="something else")
    own = api.add_question(sample_map, "What now?", "something else", section="1.1", evidence=fact.evidence[0].text)
    assert own.is_usable


def test_vouching_for_a_question_does_not_cover_the_later_loss_of_its_evidence(sample_map, revise):
    question = on(api.load(sample_map), "plasma")[0]
    api.edit_term(sample_map, "plasma", name="blood plasma")
    assert not api.decide(sample_map, question.id, "accept").stale
    words = " ".join(question.evidence[0].text.rstrip(".").split()[-3:])
    assert revise((words, "stuff that a new edition says")).questions[question.id].stale


def test_a_rejected_question_does_not_return_from_a_reworded_edition(sample_map, revise):
    for question in api.ask(sample_map, filters=Filters(term="hemostasis")).questions:
        api.decide(sample_map, question.id, "reject")
    revise(("stops bleeding from a damaged vessel", "stops bleeding from a damaged blood vessel"))
    assert not api.ask(sample_map, filters=Filters(term="hemostasis", kind=["definition", "prompt"])).questions


def test_swapping_a_distractor_keeps_the_key_and_the_other_feedback(sample_map):
    old = next(item for item in api.load(sample_map).questions.values() if len(item.choices) == 4)
    place = next(index for index, choice in enumerate(old.choices) if choice != old.answer)
    new = api.swap_distractor(sample_map, old.id, old.choices[place], "a sesamoid", feedback="That is a bone.")
    assert (new.answer, new.choices[place], new.feedback[place]) == (old.answer, "a sesamoid", "That is a bone.")
    assert new.feedback[place + 1 :] == old.feedback[place + 1 :]
    with pytest.raises(RequestError, match="accepted answer"):
        api.swap_distractor(sample_map, old.id, "a sesamoid", old.answer.upper())


def among_terms(sample_map):
    """A question whose choices are terms, with two of its wrong ones."""
    known = api.load(sample_map)
    question = next(
        item for item in known.questions.values() if item.choices[3:] and known.terms.keys() >= {*item.choices}
    )
    return question, *[choice for choice in question.choices if choice != question.answer][:2]


@pytest.mark.parametrize("swapped_in", [False, True])
def test_after_a_swap_a_question_still_watches_its_wrong_choices(sample_map, swapped_in):
    question, out, staying = among_terms(sample_map)
    new = next(name for name in ("myelin", "cortisol") if name not in question.choices)
    assert not api.swap_distractor(sample_map, question.id, out, new).stale
    api.edit_term(sample_map, new if swapped_in else staying, definition="the very same thing as the key")
    assert api.load(sample_map).questions[question.id].stale


def test_a_swap_does_not_vouch_for_a_stale_key(sample_map):
    question, out, _ = among_terms(sample_map)
    api.edit_term(sample_map, question.answer, definition="something quite different")
    assert api.swap_distractor(sample_map, question.id, out, "a sesamoid").stale


def test_a_wrong_choice_that_becomes_a_name_of_the_key_cannot_be_vouched_for(sample_map):
    question, out, _ = among_terms(sample_map)
    api.swap_distractor(sample_map, question.id, out, "class word")
    api.edit_term(sample_map, question.answer, aliases=["Class word"])
    assert api.load(sample_map).questions[question.id].stale
    with pytest.raises(RequestError, match="another name for the key"):
        api.decide(sample_map, question.id, "accept")
    assert not api.swap_distractor(sample_map, question.id, "class word", "a sesamoid").stale


def test_a_question_that_names_its_choices_follows_them(sample_map):
    [question, *_] = api.ask(sample_map, n=1, filters=Filters(kind="forced-choice")).questions
    wrong = next(choice for choice in question.choices if choice != question.answer)
    now = api.decide(sample_map, question.id, "edit", choices=[question.answer, "sesamoid"])
    assert "sesamoid" in now.question and wrong not in now.question.rpartition(":")[2]
    with pytest.raises(RequestError, match="different choices"):
        api.decide(sample_map, question.id, "edit", choices=[question.answer, question.answer.upper()])


def test_asking_again_leaves_an_arranged_set_as_it_is(sample_map):
    asked = [question.id for question in api.ask(sample_map, n=4, set_name="week 1").questions]
    api.save_set(sample_map, "week 1", asked[:0:-1])
    assert [question.id for question in api.ask(sample_map, n=4, set_name="week 1").questions] == asked[:0:-1]
    with pytest.raises(RequestError, match="arranged by hand"):
        api.ask(sample_map, n=2, set_name="week 1")
    assert len(api.ask(sample_map, n=2, set_name="week 1", force=True).questions) == 2


def test_asking_about_a_fact_keeps_to_it(sample_map):
    [fact, *_] = api.load(sample_map).definitions["myelin"]
    asked = api.ask(sample_map, facts=fact.id).questions
    assert asked and all("myelin" in question.terms for question in asked)


def test_undoing_a_rejection_restores_the_set_that_it_changed(sample_map):
    quiz = api.ask(sample_map, n=4, set_name="week 1").questions
    api.decide(sample_map, quiz[1].id, "reject")
    refilled = api.query(sample_map, "questions", Filters(set="week 1"))
    assert quiz[1].question in api.undo(sample_map)
    assert api.query(sample_map, "questions", Filters(set="week 1")) == quiz != refilled
    api.redo(sample_map)
    assert api.query(sample_map, "questions", Filters(set="week 1")) == refilled


def test_a_step_that_a_later_one_builds_on_cannot_be_undone_first(sample_map, questions):
    api.decide(sample_map, questions[0].id, "edit", question="First?")
    api.decide(sample_map, questions[1].id, "accept")
    api.decide(sample_map, questions[0].id, "edit", explanation="Second.")
    first, other, _ = (step.id for step in api.load(sample_map).steps)
    with pytest.raises(RequestError, match="Undo that first"):
        api.undo(sample_map, first)
    api.undo(sample_map, other)
    assert api.load(sample_map).questions[questions[1].id].status == "new"


def test_edits_at_the_same_time_each_build_on_the_other(sample_map, questions):
    changes = [{"question": "Which?"}, {"explanation": "So."}, {"hints": ["Think."]}, {"accepted_answers": ["it"]}]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda change: api.decide(sample_map, questions[0].id, "edit", **change), changes))
    now = api.load(sample_map).questions[questions[0].id]
    assert (now.question, now.explanation, now.hints, now.accepted_answers[-1]) == ("Which?", "So.", ("Think.",), "it")


def test_an_open_store_sees_what_another_program_saved(sample_map, questions):
    store = MapFile(sample_map)
    assert store.load() is store.load()
    api.decide(sample_map, questions[0].id, "reject")
    assert store.load().questions[questions[0].id].status == "rejected"


def steps(store, one, other):
    concept_map = store.load()
    terms, facts, questions = (sorted(item) for item in (concept_map.terms, concept_map.facts, concept_map.questions))
    term, fact, question = (items[one % len(items)] for items in (terms, facts, questions))
    return [
        lambda: api.edit_term(store, term, name=f"name {other}"),
        lambda: api.edit_term(store, term, definition=f"a thing like {terms[other % len(terms)]}"),
        lambda: api.merge_terms(store, term, terms[other % len(terms)]),
        lambda: api.add_term(store, ["glucose", "oxygen", "valve"][other % 3], definition="a part of blood"),
        lambda: api.decide(store, concept_map.terms[term].id, "reject"),
        lambda: api.decide(store, fact, "reject"),
        lambda: api.correct_fact(store, fact, end=terms[other % len(terms)]),
        lambda: api.decide(store, question, ["accept", "reject"][other % 2]),
        lambda: api.save_set(store, "quiz", [question, questions[other % len(questions)]]),
        lambda: api.undo(store),
    ]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 200), st.integers(0, 200)), min_size=3, max_size=12))
def test_any_steps_read_the_same_afresh_and_undo_to_the_start(sample_run, sample_map, script):
    sample_map.write_bytes((sample_run / "map.askmap").read_bytes())
    store = MapFile(sample_map)
    start = state(store.load())
    for kind, one, other in script:
        try:
            steps(store, one, other)[kind]()
        except RequestError:
            continue
        now = store.load()
        assert state(now) == state(api.load(sample_map))
        assert all({fact.start} <= now.terms.keys() for fact in now.facts.values())
        undecided = (item for item in now.questions.values() if item.status == "new")
        assert all(item.stale == bool(now.grounds.fault(now.written.stored[item.id])) for item in undecided)
    while any(not step.undone for step in store.load().steps):
        api.undo(store)
    assert state(store.load()) == start
