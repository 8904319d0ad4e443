from dataclasses import replace
from typing import get_args

import pytest

from askmap import api
from askmap.api.places import open_store
from askmap.core.cache import Cache
from askmap.core.errors import MapError
from askmap.core.records import Relation

EVERYTHING = """
MATCH (n:Askmap {map: $map}) OPTIONAL MATCH (n)-[r]->()
RETURN elementId(n), properties(n), elementId(r), properties(r) ORDER BY elementId(n), elementId(r)
"""
SHAPE = """
MATCH (n:Askmap {map: $map}) WHERE n.digest IS NOT NULL OPTIONAL MATCH (n)-[r]->(m)
RETURN n.key, properties(n), type(r), m.key, properties(r) ORDER BY n.key, type(r), m.key, r.id
"""


def test_records_are_nodes_and_facts_are_typed_relationships(published, browser):
    built = api.load(published)
    counts = dict(browser("MATCH (n:Askmap {map: $map}) UNWIND labels(n) AS label RETURN label, count(*)"))
    assert [counts[label] for label in ("Term", "Section", "Objective", "Question")] == [
        len(records) for records in (built.terms, built.book.sections, built.objectives, built.questions)
    ]
    assert browser("MATCH (:Term {map: $map, name: 'erythrocyte'})-[:CONTAIN]->(t:Term) RETURN t.name") == [
        ["hemoglobin"]
    ]


def test_every_fact_leads_to_its_evidence(published, browser):
    found = browser("""
        MATCH (:Term {map: $map})-[fact]->() UNWIND fact.sentences AS id
        MATCH (sentence:Sentence {map: $map, id: id})-[:IN]->(section:Section) RETURN fact.id, section.id, sentence.text
    """)
    facts = api.query(published, "facts")
    assert sorted(found) == sorted([fact.id, item.section, item.text] for fact in facts for item in fact.evidence)


def test_each_of_the_30_relations_is_a_type(sample_map, address, browser):
    built = api.load(sample_map)
    facts = tuple(
        replace(fact, relation=name) for fact, name in zip(built.derived_facts, get_args(Relation), strict=False)
    )
    open_store(address).put(replace(built, derived_facts=facts, candidates=()), Cache())
    types = browser("MATCH (:Term {map: $map})-[fact]->() WHERE fact.id IS NOT NULL RETURN DISTINCT type(fact)")
    assert len(types) == 30 and ["IS_A"] in types
    assert tuple(api.query(address, "facts")) == facts


def test_a_lookup_in_one_map_has_an_index(published, driver, browser):
    browser("CALL db.awaitIndexes()")
    # On a graph this small the planner may prefer a scan. The hint is an error unless the index can serve.
    query = "EXPLAIN MATCH (t:Term {map: 'x', name: 'y'}) USING INDEX SEEK t:Term(map, name) RETURN t"
    plan = driver.execute_query(query).summary.plan
    assert "NodeIndexSeek" in str(plan)
    assert ["askmap_key"] in browser("SHOW CONSTRAINTS YIELD name")


def test_publishing_twice_changes_nothing(sample, sample_map, published, browser):
    before = browser(EVERYTHING)
    api.copy(sample_map, published)
    assert browser(EVERYTHING) == before
    api.build(sample, published)
    before = browser(EVERYTHING)
    api.build(sample, published)
    assert browser(EVERYTHING) == before


def test_a_map_that_was_updated_is_as_one_that_was_published_whole(sample, published, browser, write, tmp_path):
    text = sample.read_text(encoding="utf-8").replace("### 1.1 Blood", "### 1.1 The Blood").replace("fibrin", "clotine")
    browser("MATCH (s:Sentence {map: $map}) WHERE s.text CONTAINS 'axon' DETACH DELETE s")
    api.ask(published, n=4, set_name="quiz")
    api.build(write("revised.md", text), published)
    updated = browser(SHAPE)
    api.copy(published, tmp_path / "copy.askmap")
    browser("MATCH (n:Askmap {map: $map}) DETACH DELETE n")
    api.copy(tmp_path / "copy.askmap", published)
    assert browser(SHAPE) == updated


def test_maps_do_not_mix(sample_map, published, browser):
    other = f"{published}%20%C3%A9'%7D"
    api.copy(sample_map, other)
    api.decide(other, api.load(other).terms["insulin"].id, "reject")
    assert api.load(published) == api.load(sample_map)
    assert "insulin" not in api.load(other).terms
    assert not browser("MATCH (a:Askmap {map: $map})--(b) WHERE b.map <> $map RETURN b")


def test_other_peoples_data_is_left_alone(sample, published, browser, write):
    browser("""
        MATCH (kept:Term {map: $map, name: 'insulin'})-[fact:HAS_CONSEQUENCE]->(),
            (lost:Term {map: $map, name: 'fibrin'})
        CREATE (mine:Term:TestData {map: $map, name: 'insulin', id: kept.id, key: kept.key})-[:IS_A]->(kept),
            (kept)-[:MENTIONS]->(mine), (mine)-[:USES]->(lost)
        SET kept.note = 'week 3', fact.note = 'checked', fact.qualifier = 'often'
    """)
    theirs = (
        "MATCH (n:TestData {map: $map})-[r]-(m) RETURN properties(n), elementId(r), m.name, m.note ORDER BY type(r)"
    )
    before = browser(theirs)
    api.build(write("revised.md", sample.read_text(encoding="utf-8").replace("fibrin", "clotine")), published)
    assert browser(theirs) == before
    assert browser("MATCH (:Term {map: $map})-[f {note: 'checked'}]->() RETURN f.corrected") == [[True]]
    fibrin = "MATCH (t:Term {map: $map, name: 'fibrin'})<-[:USES]-() RETURN count(t)"
    assert browser(fibrin) == [[0]]
    api.build(sample, published)
    assert browser(fibrin) == [[1]]


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        ("MATCH (s:AskmapState {map: $map}) SET s.format = 99", "newer release"),
        ("MATCH (s:AskmapState {map: $map}) SET s.manifest = 1", "damaged"),
        ("MATCH (p:AskmapPart {map: $map}) WITH p LIMIT 1 DELETE p", "damaged"),
    ],
)
def test_a_newer_or_damaged_map_is_refused_and_not_replaced(sample_map, published, browser, harm, message):
    browser(harm)
    before = browser(EVERYTHING)
    with pytest.raises(MapError, match=message):
        api.load(published)
    with pytest.raises(MapError, match=message):
        api.copy(sample_map, published, force=True)
    assert browser(EVERYTHING) == before
