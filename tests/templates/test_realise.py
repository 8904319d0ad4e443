import pytest

from askmap.core.records import Evidence, Fact, Link, Term, Usage
from askmap.templates.assertions import Assertion, assertion_of
from askmap.templates.hints import TEMPLATES, ask_end
from askmap.templates.pairs import ask_chain
from askmap.templates.realise import read_predicate

MITOCHONDRION = Term("t", "mitochondrion", forms=("mitochondria",), usage=Usage("a mitochondrion"))


def asserted(subject, predicate, *, plural=False):
    return Assertion(subject, plural, read_predicate(predicate))


def fact(relation, end, *, negated=False, qualifier=None):
    return Fact("f", "mitochondrion", relation, end, negated, qualifier, (Evidence("s", ""),))


@pytest.mark.parametrize(
    ("subject", "predicate", "plural", "question"),
    [
        ("insulin", "lowers blood glucose", False, "Does insulin lower blood glucose?"),
        ("bacteria", "can live without a host", True, "Can bacteria live without a host?"),
        ("the colonists", "underwent a change", True, "Did the colonists undergo a change?"),
        ("mRNA", "is made in the nucleus", False, "Is mRNA made in the nucleus?"),
        ("veins", "usually have valves", True, "Do veins usually have valves?"),
        ("the liver", "stores and releases sugar", False, "Is it true that the liver stores and releases sugar?"),
    ],
)
def test_a_yes_or_no_question(subject, predicate, plural, question):
    assert asserted(subject, predicate, plural=plural).yes_or_no == question


@pytest.mark.parametrize("text", ["does not divide", "has been found", "the size of a pea", "is not alive", ""])
def test_what_is_no_simple_predicate(text):
    assert read_predicate(text) is None


def test_the_books_plural_is_used_and_the_verb_agrees():
    assert assertion_of(fact("function", "release energy"), MITOCHONDRION).statement == "Mitochondria release energy."
    water = Term("w", "water", usage=Usage("water"))
    assert asserted("cells", "carry heat", plural=True).about(water).statement == "Water carries heat."


def test_a_qualifier_stays_or_the_fact_is_not_worded():
    worded = assertion_of(fact("function", "release energy", qualifier="when oxygen is present; most"), MITOCHONDRION)
    assert worded.statement == "When oxygen is present, most mitochondria release energy."
    assert assertion_of(fact("function", "release energy", qualifier="of the liver"), MITOCHONDRION) is None


def test_a_denial_is_stated_but_asked_in_the_positive():
    denial = assertion_of(fact("lack", "a cell wall"), MITOCHONDRION)
    assert denial.statement == "A mitochondrion does not have a cell wall."
    assert denial.yes_or_no == "Does a mitochondrion have a cell wall?"


@pytest.mark.parametrize(
    ("relation", "predicate", "question", "answer"),
    [
        ("has-part", "consists of a head and a tail", "What does it consist of?", "a head and a tail"),
        ("has-part", "is made of chitin", "What is it made of?", "chitin"),
        ("location", "is located in the neck", "Where is it located?", "in the neck"),
        ("extent", "lasts about 90 minutes", "How long does it last?", "about 90 minutes"),
        ("convert", "converts starch into sugar", "What does it convert starch into?", "sugar"),
        ("require", "needs iodine to work", "What does it need to work?", "iodine"),
        ("enable", "allows fish to float", "What does it allow fish to do?", "to float"),
        ("manner", "cools the skin by losing water", "How does it cool the skin?", "by losing water"),
        ("before", "is followed by anaphase", "What comes after it?", "anaphase"),
        (
            "has-consequence",
            "lowers blood pressure",
            "What effect does it have on blood pressure?",
            "It lowers blood pressure.",
        ),
    ],
)
def test_a_hint(relation, predicate, question, answer):
    assert ask_end(fact(relation, ""), asserted("it", predicate))[:2] == (question, answer)


def test_there_are_hints_for_fourteen_relations():
    assert len({template.relation for template in TEMPLATES}) >= 14


def test_a_chain_keeps_its_last_sign_and_any_hedge():
    question, steps = ask_chain(Link("smoking", "can cause", "scarring"), Link("", "reduces", "airflow", "lowers"))
    assert question == "How can smoking reduce airflow?"
    assert steps == "Smoking can cause scarring, which in turn reduces airflow."
