from typing import get_args

import pytest

from askmap.core.records import Relation
from askmap.extraction.predicates import table
from askmap.readers import ListedTerm

# A sentence, its key term, and the relation and end that it must give.
CASES = [
    ("Osmosis refers to the diffusion of water.", "osmosis", "definition", "the diffusion of water"),
    ("Cortisol is a steroid hormone.", "cortisol", "is-a", "steroid hormone"),
    ("Adrenal glands make cortisol, a steroid hormone.", "cortisol", "is-a", "steroid hormone"),
    ("Muscles contain a sugar called glycogen.", "glycogen", "is-a", "sugar"),
    ("Miners look for metals, such as copper and zinc.", "zinc", "is-a", "metal"),
    ("Miners look for metals, such as copper and zinc.", "metal", "example", "copper and zinc"),
    ("Platelets, also called thrombocytes, are small.", "platelet", "same-as", "thrombocytes"),
    ("A nucleotide consists of a sugar and a base.", "nucleotide", "has-part", "a sugar and a base"),
    ("Plasma contains many proteins.", "plasma", "contain", "many proteins"),
    ("Prokaryotes lack a nucleus.", "prokaryote", "lack", "a nucleus"),
    ("Lipids are insoluble in water.", "lipid", "has-property", "insoluble in water"),
    ("Spores can survive long droughts.", "spore", "possibility", "survive long droughts"),
    ("Inflation leads to higher wages.", "inflation", "has-consequence", "higher wages"),
    ("Slow growth is caused by malnutrition.", "malnutrition", "has-consequence", "slow growth"),
    ("Gills allow fish to breathe.", "gill", "enable", "allow fish to breathe"),
    ("Photosynthesis requires sunlight.", "photosynthesis", "require", "sunlight"),
    ("Fermentation produces alcohol.", "fermentation", "produce", "alcohol"),
    ("Yeast converts sugar into alcohol.", "yeast", "convert", "converts sugar into alcohol"),
    ("Fever indicates an infection.", "fever", "implies", "indicates an infection"),
    ("The function of insulation is to keep heat in.", "insulation", "function", "to keep heat in"),
    ("Arteries carry blood to the organs.", "artery", "function", "carry blood to the organs"),
    ("Barometers are used to measure air pressure.", "barometer", "purpose", "are used to measure air pressure"),
    ("Bacteria reproduce by dividing in two.", "bacteria", "manner", "reproduce by dividing in two"),
    ("Oxygen combines with iron.", "oxygen", "combine", "combines with iron"),
    ("A tendon connects a muscle to a bone.", "tendon", "connect", "connects a muscle to a bone"),
    ("Predators compete with each other for prey.", "predator", "reciprocal", "compete with each other for prey"),
    ("Unlike viruses, bacteria have ribosomes.", "bacteria", "contrast", "viruses"),
    ("Viruses are not cells.", "virus", "not", "cells"),
    ("Ribosomes are found in the cytoplasm.", "ribosome", "location", "are found in the cytoplasm"),
    ("Lymph flows toward the heart.", "lymph", "direction", "flows toward the heart"),
    ("Pregnancy lasts about nine months.", "pregnancy", "extent", "lasts about nine months"),
    ("Prophase is followed by metaphase.", "prophase", "before", "metaphase"),
    ("Cytokinesis occurs after mitosis.", "cytokinesis", "after", "occurs after mitosis"),
    ("Dreaming occurs during deep sleep.", "dreaming", "during", "occurs during deep sleep"),
    ("Anaphase follows metaphase.", "anaphase", "follow", "metaphase"),
]  # fmt: skip


@pytest.fixture
def facts(extracted):
    def facts(text, *names):
        found = extracted(text, [ListedTerm(name) for name in names]).facts
        return [fact for fact in found if fact.start.lower() in map(str.lower, names)]

    return facts


@pytest.mark.parametrize(("text", "term", "relation", "end"), CASES)
def test_each_relation(facts, text, term, relation, end):
    assert (relation, end, False) in [(fact.relation, fact.end, fact.negated) for fact in facts(text, term)]


def test_the_cases_and_the_table_keep_to_the_thirty_relations():
    assert {case[2] for case in CASES} == set(get_args(Relation))
    assert {mapping.relation for mapping in table().values()} <= {None, *get_args(Relation)}
    assert len(get_args(Relation)) == 30 and len(table()) >= 350


@pytest.mark.parametrize(
    ("text", "sign", "negated"),
    [
        ("Caffeine increases the heart rate.", "raises", False),
        ("Caffeine reduces appetite.", "lowers", False),
        ("Caffeine does not reduce appetite.", "lowers", True),
        ("Caffeine causes headaches.", None, False),
        ("Caffeine leads to a decrease in appetite.", "lowers", False),
    ],
)
def test_a_cause_has_its_sign(facts, text, sign, negated):
    assert [(fact.relation, fact.sign, fact.negated) for fact in facts(text, "caffeine")] == [
        ("has-consequence", sign, negated)
    ]


@pytest.mark.parametrize(
    ("text", "qualifier"),
    [
        ("Most tariffs raise prices.", "most"),
        ("Tariffs may raise prices.", "may"),
        ("If demand is steady, tariffs usually raise prices.", "if demand is steady; usually"),
        ("Adam Smith argued that tariffs raise prices.", "according to Adam Smith"),
        ("According to Adam Smith, tariffs raise prices.", "according to Adam Smith"),
        ("Research has shown that tariffs raise prices.", None),
    ],
)
def test_a_limit_or_an_owner_stays_with_the_fact(facts, text, qualifier):
    assert [(fact.end, fact.qualifier) for fact in facts(text, "tariff")] == [("raise prices", qualifier)]


@pytest.mark.parametrize(
    "text",
    [
        "Do tariffs raise prices?",
        "If tariffs raise prices, buyers will complain.",
        "Many people believe that tariffs raise prices.",
        "Research has not shown that tariffs raise prices.",
        "Nobody knows whether tariffs raise prices.",
        "Adam Smith denied that tariffs raise prices.",
        "It is a myth that tariffs raise prices.",
        "Tariffs raise prices. This claim is false.",
        "The repeal of tariffs raises prices.",
        "One farmer complained: “Tariffs raise prices.”",
    ],
)
def test_what_is_not_asserted_of_the_term_is_no_fact(facts, text):
    assert facts(text, "tariff") == []


def test_an_owner_in_the_middle_of_the_sentence_is_kept(facts):
    [fact] = facts("A tariff, Smith argued, is a burden on the poor.", "tariff")
    assert (fact.end, fact.qualifier) == ("burden", "according to Smith")


def test_a_verb_that_the_parser_takes_for_a_noun(facts):
    assert [fact.end for fact in facts("The rectum stores feces until defecation.", "rectum")] == [
        "stores feces until defecation"
    ]


def test_a_hedge_is_not_lost_inside_a_longer_word(facts):
    [fact] = facts("Tariffs can significantly raise prices.", "tariff")
    assert (fact.end, fact.qualifier) == ("significantly raise prices", "can")


def test_a_hedge_on_a_quantity_stays_in_the_end(facts):
    assert [fact.end for fact in facts("Plasma contains nearly all the salt.", "plasma")] == ["nearly all the salt"]


def test_results_from_runs_against_results_in(facts):
    found = facts("Inflation results from rapid growth. Inflation results in higher wages.", "inflation")
    assert [(fact.end, fact.sign) for fact in found if fact.relation == "has-consequence"] == [
        ("higher wages", "raises")
    ]


@pytest.mark.parametrize(
    ("text", "relation", "end"),
    [
        (
            "Motives can be **intrinsic** (arising from internal factors).",
            "definition",
            "arising from internal factors",
        ),
        (
            "When a person has two copies of one allele, they are said to be **homozygous**.",
            "definition",
            "when a person has two copies of one allele",
        ),
        (
            "Most mammals are **diphyodonts**, meaning they have two sets of teeth.",
            "has-property",
            "have two sets of teeth",
        ),
        ("The outer layer is called the **epidermis**.", "is-a", "outer layer"),
        ("The last stage of development is **late adulthood**.", "is-a", "stage of development"),
        (
            "People with **insomnia** have trouble sleeping.",
            "has-property",
            "people with insomnia have trouble sleeping",
        ),
        ("Proteins called **channels** carry ions across the membrane.", "function", "carry ions across the membrane"),
    ],
)
def test_a_term_that_is_introduced_in_passing(extracted, text, relation, end):
    assert (relation, end) in [(fact.relation, fact.end) for fact in extracted(text).facts]


@pytest.mark.parametrize(
    ("text", "defined"),
    [
        ("When a liquid turns into a gas, the process is called **evaporation**.", True),
        ("When two numbers are multiplied, the result is called a **product**.", False),
        ("When a horse mates with a donkey, the foal is called a **mule**.", False),
        ("When a plant breeds with another species, the process is called a **hybrid** cross.", False),
    ],
)
def test_a_when_clause_defines_only_the_name_of_its_event(extracted, text, defined):
    assert any(fact.relation == "definition" for fact in extracted(text).facts) == defined


def test_coordination_and_relative_clauses(facts):
    found = facts(
        "Insulin and cortisol can regulate the metabolism. The gland makes glucagon, which raises blood sugar.",
        *("insulin", "cortisol", "glucagon"),
    )
    assert {(fact.start.lower(), fact.end) for fact in found} >= {
        ("insulin", "regulate the metabolism"),
        ("cortisol", "regulate the metabolism"),
        ("glucagon", "raises blood sugar"),
    }


def test_an_end_links_to_the_key_term_that_it_names(facts):
    [fact] = facts("Chloroplasts contain green pigments.", "chloroplast", "pigment")
    assert fact.end_terms == ("pigment",)


@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        ("**Digestion** is a process of the gut. It requires enzymes.", True),
        ("Food breaks down in a process called **digestion**. This process requires enzymes.", True),
        ("**Digestion** follows ingestion. It requires enzymes.", False),
        ("**Digestion** is a process of the gut.\n\nIt requires enzymes.", False),
        ("**Digestion** is a process of the gut. This diet requires enzymes.", False),
    ],
)
def test_an_anaphor_is_resolved_only_where_it_is_sure(facts, text, resolved):
    found = [fact for fact in facts(text, "digestion") if fact.relation == "require"]
    assert [len(fact.evidence) for fact in found] == [2] * resolved


def test_a_cause_across_sentences_keeps_the_sentence_that_it_leans_on(facts):
    [effect] = [
        fact
        for fact in facts("Insulin binds to muscle cells. This lowers blood sugar.", "insulin")
        if fact.relation == "has-consequence"
    ]
    assert (effect.end, effect.sign) == ("lowers blood sugar", "lowers")
    assert effect.qualifier.lower() == "when insulin binds to muscle cells"


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Inflation results in the following harms.", "inflation"),
        ("Some organisms consist of a single cell and others are multicellular.", "organism"),
        ("Madison exposed the problem.", "Madison"),
        ("Madison opposed the tax.", "Madison"),
        ("For that purpose, Madison wrote many essays.", "Madison"),
    ],
)
def test_a_fact_that_points_outside_itself_is_dropped(facts, text, term):
    assert facts(text, term) == []


@pytest.mark.parametrize(
    "text",
    [
        "Those who fought the spread of machines called themselves **Luddites**.",
        "The rebels who held Paris, the **Commune**, refused to yield.",
    ],
)
def test_the_noun_before_a_name_is_not_always_its_class(extracted, text):
    assert [fact.end for fact in extracted(text).facts if fact.relation == "is-a"] == []


@pytest.mark.parametrize(
    ("text", "purposes"),
    [
        ("Congress passed a new tariff to protect young industries.", ["to protect young industries"]),
        ("Hurricane Katrina underscored the limited capacities of the government under Bush to assure security.", []),
    ],
)
def test_an_infinitive_that_belongs_to_the_object_is_no_purpose(extracted, text, purposes):
    [sentence] = extracted(text).sentences
    assert [phrase.text for phrase in sentence.phrases if phrase.role == "purpose"] == purposes
