import pytest

from askmap.core.errors import ModelError
from askmap.models import ModelNames, Models
from askmap.models.folders import ensure_folder
from askmap.models.prompts import prompt

PASSAGE = "Insulin is a hormone that lowers blood glucose. Glucagon is a hormone that raises blood glucose."


def test_the_answerer_finds_a_span_or_finds_none(models):
    found, absent = models.answer(
        [("Which hormone raises blood glucose?", PASSAGE), ("Who built the Sphinx?", PASSAGE)], stage=""
    )
    assert found[0] == "Glucagon"
    assert found[1] > 0.5 > absent[1]


def test_the_writer_asks_for_the_phrase_it_is_given(models):
    sentence = "Ice floats on lakes because it is less dense than liquid water."
    [(question, _)] = models.write(
        [prompt("ask", answer="because it is less dense than liquid water", text=sentence, context="Water.")], stage=""
    )
    assert question.startswith("Why") and "float" in question and "dense" not in question


def test_the_writer_makes_a_question_stand_alone(models):
    key, context = "because they had no vote in Parliament", "Taxes. In 1765 Parliament passed the Stamp Act."
    asked = prompt("ask", answer=key, text=f"The colonists opposed it {key}.", context=context)
    [(question, _)] = models.write([asked], stage="")
    assert "Stamp Act" in question and question.startswith("Why")


def test_the_writer_tells_denial_from_silence(models):
    text = "Insulin is a hormone that lowers blood glucose. Glucagon is a hormone that raises blood glucose."
    claims = ["Glucagon raises blood glucose.", "Glucagon lowers blood glucose.", "Glucagon is made in the pancreas."]
    assert models.verify([(text, claim) for claim in claims], stage="") == ["true", "false", "unsaid"]


def test_the_picker_takes_a_reason_or_a_name_and_leaves_small_talk(models):
    sentences = [
        "Ice floats because it is less dense than liquid water.",
        "The attraction between water molecules is called cohesion.",
        "There is much more to say on this topic.",
    ]
    (_, reason), (name, _), idle = models.pick_keys([("Water", sentence) for sentence in sentences])
    assert reason[0].startswith("because") and name[0] == "cohesion"
    assert min(reason[1], name[1]) > 0.5 > max(chance for _, chance in idle)


def test_the_judge_prefers_a_sound_question(models):
    sentence, key = "Ice floats on lakes because it is less dense than water.", "because it is less dense than water"
    sound, broken = models.judge(
        [(f"{text} Answer: {key}", sentence) for text in ("Why does ice float on lakes?", "Why does it on the?")]
    )
    assert sound[0] > 0 > broken[0]


def test_the_embedder_puts_like_meanings_together(models):
    cat, kitten, tax = models.embed(["a cat", "a kitten", "tax law"])
    assert cat @ kitten > cat @ tax + 0.3


def test_an_abbreviations_full_stop_ends_no_sentence(models):
    [sentences] = models.parse(["Dr. Snow mapped cases, e.g. those of cholera. He was right."])
    assert [parse.text for _, parse in sentences] == ["Dr. Snow mapped cases, e.g. those of cholera.", "He was right."]


def test_an_interrupted_download_heals(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKMAP_CACHE", str(tmp_path))

    def interrupted(folder):
        (folder / "half").write_text("")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ensure_folder("model", interrupted)
    folder = ensure_folder("model", lambda folder: (folder / "whole").write_text(""))
    assert [file.name for file in folder.iterdir()] == ["whole"]
    assert ensure_folder("model", interrupted) == folder
    assert not list(tmp_path.glob("*partial*"))


def test_a_folder_that_is_no_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKMAP_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "empty").mkdir()
    with pytest.raises(ModelError, match="Cannot convert the embedder"):
        Models(ModelNames(embedder=str(folder))).embed(["a cat"])
    with pytest.raises(ModelError, match="holds no spaCy model"):
        next(Models(ModelNames(parser=str(folder))).parse(["A cat."]))
