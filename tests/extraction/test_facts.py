import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askmap.extraction import extract
from askmap.extraction.citations import strip_citations
from askmap.readers import read_book


def triples(extraction):
    return {(fact.start, fact.relation, fact.end, fact.negated, fact.qualifier) for fact in extraction.facts}


@pytest.fixture(scope="module")
def misleading(cases, models):
    return extract(read_book([cases / "misleading.md"]), models)


@pytest.mark.parametrize(
    "fact",
    [
        ("red blood cell", "contain", "a nucleus", True, "mature red blood cells"),
        ("white blood cell", "has-part", "a nucleus", False, None),
        ("insulin", "is-a", "hormone", False, None),
        ("insulin", "has-consequence", "lowers blood glucose", False, None),
        ("bacteria", "has-consequence", "disease", False, "some"),
        ("water loss", "has-consequence", "dehydration", False, "unless the water is replaced"),
        ("platelet", "definition", "a cell fragment that helps blood to clot", False, None),
    ],
)
def test_polarity_sign_and_qualifier_stay_with_the_fact(misleading, fact):
    assert fact in triples(misleading)


def test_beliefs_anecdotes_and_exercises_give_no_facts(misleading):
    evidence = " ".join(item.text for fact in misleading.facts for item in fact.evidence)
    assert not [word for word in ("broth", "Ana", "Platelets carry") if word in evidence]
    assert not [sentence for sentence in misleading.sentences if "Platelets carry" in sentence.text]


def test_an_alias_in_bold_is_the_same_term(misleading):
    assert [(term.term, term.aliases) for term in misleading.terms if "thrombocyte" in term.names] == [
        ("platelet", ("thrombocyte",))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Is a **quark** a particle that has no mass?",
        "Suppose that we look closely. The quark is a particle that has no mass.\n\nWe like the **quark** of physics.",
        "A **quark** is a particle that has no mass. This idea was later disproved.",
        "Some people think that a **quark** is a particle that has no mass.",
        "> A **quark** is a particle that has no mass.",
    ],
)
def test_what_the_book_does_not_assert_is_no_fact(extracted, text):
    assert triples(extracted(text)) == set()


@pytest.mark.parametrize(
    "text",
    [
        "**Osmosis** is the diffusion of water across a membrane.",
        "**Osmosis** refers to the diffusion of water across a membrane (Lee, 2003).",
        "The diffusion of water across a membrane is called **osmosis**.",
        "Cells depend on **osmosis**, the diffusion of water across a membrane.",
        "**Osmosis** is the diffusion of water across a membrane, and it needs no energy.",
    ],
)
def test_each_way_of_defining(extracted, text):
    found = extracted(text)
    assert found.terms[0].definition == "the diffusion of water across a membrane"
    assert found.facts[0].evidence[0].text == text.replace("**", "")


@pytest.mark.parametrize(
    "text",
    [
        "**Zinc** is a much more expensive fuel than coal or oil.",
        "**Catarrh** is a very prevalent disease in the cities.",
        "A **furnace** is a stove arranged as in Figure 13.",
        "We need **conductors**. Substances which stop the flow of electricity are called non-conductors.",
    ],
)
def test_a_remark_is_no_definition(extracted, text):
    assert extracted(text).terms[0].definition is None


@pytest.mark.parametrize(
    ("entry", "phrase"),
    [
        ("reflex: response that needs no learning", "a response that needs no learning"),
        ("recall: ability to retrieve a memory", "the ability to retrieve a memory"),
        ("adrenal gland: secretes the hormones of stress", "a gland that secretes the hormones of stress"),
        ("habit theory: people tend to repeat their actions", ""),
    ],
)
def test_a_glossarys_fragment_becomes_a_phrase(extracted, entry, phrase):
    assert (
        extracted(f"The mind is the subject of this book.\n\n## Glossary\n\n- {entry}").facts[0].wording.object
        == phrase
    )


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Dogs learn (Hunt, 2007; Lee & Wu, 2010a).", "Dogs learn."),
        ("Pavlov (1927) saw it (Smith et al. 2001).", "Pavlov saw it."),
        ("Iron expands (Fig. 8) and bends (see Chapter 2).[3]", "Iron expands and bends."),
        ("Use a[0] and (1) salt (sodium chloride).", "Use a[0] and (1) salt (sodium chloride)."),
    ],
)
def test_citations_go_and_other_brackets_stay(text, plain):
    assert strip_citations(text)[0] == plain


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("However, enzymes also lower the energy of a reaction.", "Enzymes lower the energy of a reaction."),
        ("This process needs a supply of energy.", None),
        ("They lower the energy of a reaction.", None),
        ("The researchers measured the rate twice.", None),
        ("Many biologists dismissed the theory at first.", None),
        ("Jackson's supporters disliked him for years.", None),
        ("Enzymes bend, as Figure 3 shows.", None),
        ("For example, lactase splits the sugar in milk.", None),
    ],
)
def test_only_a_sentence_that_stands_alone_is_a_statement(extracted, text, statement):
    assert extracted(text).sentences[0].statement == statement


WORDS = [
    *["**insulin**", "**cells**", "Insulin", "cells", "it", "they", "this", "the", "a", "no", "not", "two", "Smith"],
    *["is", "are", "causes", "lowers", "called", "known as", "such as", "meaning", "which", "that", "when", "argued"],
    *["of", "by", "in", "to", "and", "or", "because", "unlike", ",", ";", ":", "—", "(", ")", "“", "”", "."],
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14), min_size=1, max_size=4))
def test_any_text_gives_facts_that_start_at_a_term_and_quote_the_book(extracted, sentences):
    text = " ".join(" ".join(words).replace(" ,", ",") + "." for words in sentences)
    found = extracted(f"The **liver** is an organ of the body that stores the sugar of the blood.\n\n{text}")
    assert found.facts
    for fact in found.facts:
        assert fact.end.strip() and fact.start in {term.term for term in found.terms}
        assert {item.text for item in fact.evidence} <= {sentence.text for sentence in found.sentences}


def test_a_definition_keeps_the_but_that_follows_an_aside(extracted):
    meaning = "remedies that are sold as medicine—and may look like it—but are not"
    found = extracted(f"**Quackery** refers to {meaning}.")
    assert [fact.end for fact in found.facts if fact.relation == "definition"] == [meaning]
