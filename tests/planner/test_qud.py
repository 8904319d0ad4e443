import pytest

from askmap import api
from askmap.core.records import Sentence
from askmap.models import Models
from askmap.planner.potential import Potential, is_exclusive, potential_questions, rank
from askmap.planner.qud import MOST_OPEN, carry_over, discuss, read_forward


def sentence(text):
    return Sentence("s", "s", 0, text, text)


def stack(script, answers):
    """`script` has each sentence with the questions that it raises, and `answers` each question's sentences."""
    text = [sentence(line) for line, _ in script]
    raised = [[Potential(item, 0.5, explicit=item == line) for item in questions] for line, questions in script]
    verdicts = {(question, script[place][0]): 1.0 for question, places in answers.items() for place in places}
    return {qud.question: qud for qud in discuss(text, list(carry_over(text, raised)), verdicts)}


def answers_of(qud):
    return [evidence.text for evidence in qud.answered]


def test_a_question_is_answered_late_and_twice_and_what_an_answer_raises_nests():
    quds = stack(
        [
            ("Why do rivers flood?", ["Why do rivers flood?"]),
            ("People have long wondered.", []),
            ("Snow melts in spring.", ["What melts the snow?"]),
            ("The sun warms it.", []),
            ("Storms add more water.", ["Where do storms form?"]),
        ],
        {"Why do rivers flood?": [2, 4], "What melts the snow?": [3]},
    )
    top = quds["Why do rivers flood?"]
    assert top.explicit and top.parent is None
    assert answers_of(top) == ["Snow melts in spring.", "Storms add more water."]
    assert quds["What melts the snow?"].parent == top.id
    assert quds["What melts the snow?"].raised.text == "Snow melts in spring."
    assert not quds["Where do storms form?"].is_discussed


def test_an_answered_question_pops_and_an_open_one_takes_sub_questions():
    script = [("Why do rivers flood?", ["Why do rivers flood?"]), ("Rain.", []), ("Hm.", ["Which rivers flood most?"])]
    still_open, popped = stack(script, {}), stack(script, {"Why do rivers flood?": [1]})
    assert still_open["Which rivers flood most?"].parent == still_open["Why do rivers flood?"].id
    assert popped["Which rivers flood most?"].parent is None


def test_no_sentence_answers_what_is_raised_by_it_or_after_it():
    quds = stack([("Rain.", []), ("Floods.", ["Why do rivers flood?"])], {"Why do rivers flood?": [0, 1]})
    assert not quds["Why do rivers flood?"].answered


def test_a_question_raised_again_merges():
    quds = stack(
        [("One.", ["Why do rivers flood?"]), ("Two.", ["Why does a river flood?", "When do rivers flood?"])], {}
    )
    assert list(quds) == ["Why do rivers flood?", "When do rivers flood?"]


def test_no_more_than_twelve_stay_open_and_the_authors_outlasts_the_rest():
    raised = [
        [Potential("Why?", 1.0, explicit=True)],
        *([Potential(f"What is x{n}{k}?", 0.5) for k in "abc"] for n in range(15)),
    ]
    open_at = list(carry_over([sentence(f"Line {n}.") for n in range(16)], raised))
    assert max(map(len, open_at)) == MOST_OPEN
    assert "Why?" in [item.question for item in open_at[-1]]


def test_only_closes_off_alternatives():
    questions = ["What other mammals can fly?", "How do bats fly?"]
    assert len(rank(questions, sentence("Bats can fly."), set(), frozenset())) == 2
    for text in ("Only bats can fly.", "Just one mammal can fly."):
        assert [item.question for item in rank(questions, sentence(text), set(), frozenset())] == questions[1:]
    asked = ["Which mammals fly?", "What other mammals fly?"]
    quds = stack(
        [("Some mammals fly.", asked), ("The only mammals that fly are bats.", []), ("Squirrels glide.", [])],
        {asked[0]: [1, 2], asked[1]: [2]},
    )
    assert answers_of(quds[asked[0]]) == ["The only mammals that fly are bats."]
    assert not quds[asked[1]].answered


@pytest.mark.parametrize(
    "text", ["Not only bats fly.", "Bats fly just as birds do.", "It was a just war.", "They had just arrived."]
)
def test_not_every_only_or_just_excludes(text):
    assert not is_exclusive(sentence(text))


def test_an_indefinite_and_a_bare_claim_raise_their_questions_first():
    seen, questions = {"river", "flood", "mud", "carri"}, ["Where do rivers flood?", "Which factors matter?"]
    assert (
        rank(questions, sentence("Several factors matter when rivers flood."), seen, frozenset())[0].question
        == questions[1]
    )
    why = ["Why do rivers flood?"]
    bare, explained = (
        rank(why, sentence(text), seen, frozenset()) for text in ("Rivers flood.", "Rivers flood because snow melts.")
    )
    assert bare[0].salience > explained[0].salience


def test_later_text_never_changes_earlier_potential_questions(sample_run):
    built = api.load(sample_run / "map.askmap")
    text, other = built.sentences[:14], built.sentences[60:75]
    # Each gets models of its own, so that no cache can make them agree.
    whole, changed, cut = (
        potential_questions([sentences], built.book, Models())[0][:8]
        for sentences in (text, (*text[:8], *other), text[:8])
    )
    assert whole == changed == cut
    assert sum(map(len, whole)) >= 8


def test_the_real_models_confirm_an_answer_and_not_an_aside(read, models):
    book = read("bees.md", "# Bees\n\nBees dance.")
    lines = [
        "Why do honeybees dance?",
        "Honeybees have been kept by people for thousands of years.",
        "Honeybees dance in order to tell other workers where flowers can be found.",
    ]
    [quds] = read_forward([[Sentence("bees", "bees", 0, line, line) for line in lines]], book, models)
    assert (quds[0].question, quds[0].explicit, answers_of(quds[0])) == (lines[0], True, lines[2:])
