import pytest

from askmap import api
from askmap.core.records import Question
from askmap.tutor import Tutor


@pytest.fixture(scope="session")
def body(sample_run):
    return api.load(sample_run / "map.askmap")


@pytest.fixture(scope="session")
def question(body):
    """A question on a term of the sample. It is spelt out here, as the wording that models write may vary."""

    def make(name, kind, text, answer, **fields):
        fact = body.definitions[name][0]
        fields = {"evidence": fact.evidence[:1], "facts": (fact.id,), "terms": (name,)} | fields
        return Question(f"q-{name}-{kind}", kind, text, answer, **fields)

    return make


@pytest.fixture(scope="session")
def asks_for_term(body, question):
    def make(name, **fields):
        return question(
            name, "prompt", f"What is the term for {body.terms[name].definition}?", name, typed=True, **fields
        )

    return make


@pytest.fixture(scope="session")
def asks_for_meaning(body, question):
    return lambda name, **fields: question(
        name,
        "definition",
        f"What is {body.terms[name].usage.phrase}?",
        body.definitions[name][0].wording.object,
        **fields,
    )


@pytest.fixture(scope="session")
def practise(body, models):
    return lambda *questions: Tutor(body, models, questions)
