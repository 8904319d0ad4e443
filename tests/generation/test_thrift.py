"""The dear models are kept for the work that needs them."""

from dataclasses import replace

from askmap.generation import promise
from askmap.generation.objectives import Fitter
from askmap.kg import MapFile
from askmap.models import Models
from askmap.planner import Siblings, make_plans


def _loaded(sample_run):
    store = MapFile(sample_run / "map.askmap")
    return store.load(), Models(cache=store.cache())


def test_a_long_book_spares_the_writer_its_worst_plans_and_a_chapter_loses_none(sample_run, monkeypatch):
    built, models = _loaded(sample_run)
    plans = [plan for plan in make_plans(built, Siblings(built, models), models) if not plan.is_last_resort]
    assert promise.worth_writing(plans, built) == plans
    monkeypatch.setattr(promise, "_ALWAYS_TRIED", 0)
    kept = promise.worth_writing(plans, built)
    spared = [plan for plan in plans if plan not in kept]
    assert spared and all(plan.form == "written" for plan in spared)
    assert any("dissolve in lipids" in plan.key for plan in kept if plan.form == "written")


def test_a_sentence_that_gives_its_key_away_has_less_promise(sample_run):
    built, models = _loaded(sample_run)
    plans = make_plans(built, Siblings(built, models), models)
    plan = next(plan for plan in plans if plan.form == "written" and "dissolve in lipids" in plan.key)
    sentence = plan.sentences[0]
    echo = replace(plan, sentences=(replace(sentence, claim=f"Lipids dissolve, and {sentence.claim}"),))
    assert promise.promise(echo, built) < promise.promise(plan, built) / 2


def test_the_confirmer_reads_less_for_a_whole_book_and_serves_as_many_objectives(sample_run, monkeypatch):
    built, models = _loaded(sample_run)
    read, confirm = [], models.confirm
    monkeypatch.setattr(models, "confirm", lambda requests: read.extend(requests) or confirm(requests))
    fitter, questions = Fitter(built.objectives.values(), built, models), list(built.questions.values())
    quick, few = fitter.fitted(questions), len(read)
    thorough = fitter.fitted(questions, thorough=True)
    assert few < (len(read) - few) / 2
    assert {item.id for item in quick if item.fits} >= {item.id for item in thorough if item.fits} != set()
