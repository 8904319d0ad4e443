import csv
import json

import networkx as nx
import pytest
from click.testing import CliRunner
from lxml import etree

from askmap import api
from askmap.cli.commands import askmap

BOOK = """
## 1 Sugar

**Insulin** lowers **blood glucose**. Blood glucose can damage the **nerves**.

## 2 Motion

Nerves control **muscles**. **Granite** contains quartz.
"""


@pytest.fixture
def chain(write, place):
    api.build(write("book.md", BOOK), place)
    return place


def test_a_path_crosses_chapters_in_either_direction(chain):
    [path] = api.paths(chain, "INSULIN", "muscle")
    assert [fact.end for fact in path.facts] == ["lowers blood glucose", "damage the nerves", "control muscles"]
    assert api.paths(chain, "muscle", "insulin")[0].facts == path.facts[::-1]
    assert api.paths(chain, "insulin", "granite") == []
    assert api.paths(chain, "insulin", "muscle", api.Filters(section="1")) == []


def test_a_book_that_has_not_changed_is_built_again_only_by_force(chain, write, monkeypatch):
    book, before = write("book.md", BOOK), api.load(chain)
    monkeypatch.setattr("askmap.api.building.derive", lambda *_: 1 / 0)
    assert api.build(book, chain) == before
    with pytest.raises(ZeroDivisionError):
        api.build(book, chain, force=True)


def test_a_rejected_fact_breaks_its_path(chain):
    api.decide(chain, api.paths(chain, "insulin", "muscle")[0].facts[1].id, "reject")
    assert api.paths(chain, "insulin", "muscle") == []


def test_an_unknown_end_is_named(chain):
    with pytest.raises(api.AskmapError, match="insulim"):
        api.paths(chain, "insulim", "muscle")
    with pytest.raises(api.AskmapError, match="no key term 'nerving'"):
        api.paths(chain, "insulin", "nerving")


def test_the_command_prints_paths(chain):
    result = CliRunner().invoke(askmap, ["query", str(chain), "paths", "insulin", "nerves", "--json"])
    assert [fact["sign"] for fact in json.loads(result.stdout)["facts"]] == ["lowers", "lowers"]
    assert CliRunner().invoke(askmap, ["query", str(chain), "paths", "insulin"]).exit_code == 2


def test_a_map_without_questions_exports_its_facts(chain, tmp_path):
    facts = api.export(chain, tmp_path / "map.graphml")
    assert {edge["fact"] for *_, edge in nx.read_graphml(tmp_path / "map.graphml").edges(data=True)} == {
        fact.id for fact in facts
    }
    api.export(chain, tmp_path / "facts.csv", format="facts-csv", filters=api.Filters(term="granite"))
    with (tmp_path / "facts.csv").open(encoding="utf-8-sig") as file:
        assert [(row["relation"], row["end"]) for row in csv.DictReader(file)] == [("contain", "quartz")]
    api.export(chain, tmp_path / "map.svg")
    assert "damage the nerves" in "".join(etree.parse(tmp_path / "map.svg").getroot().itertext())
