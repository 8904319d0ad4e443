import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from askmap import api
from askmap.core.errors import MapError, OutputError
from askmap.kg import MapFile


def restored(script, folder):
    with closing(sqlite3.connect(folder / "old.askmap")) as connection:
        connection.executescript(script.read_text(encoding="utf-8"))
    return folder / "old.askmap"


def check_format_4(old):
    assert old.terms["delta"].definition == "a plain of silt at a river's mouth"
    assert [decision.action for decision in old.decisions] == ["edit", "reject"]
    assert {(item.answer, item.stale) for item in old.questions.values() if item.kind == "definition"} >= {
        ("a fan of mud that a river builds in the sea", True),
        ("a plain of silt at a river's mouth", False),
    }
    assert list(old.sets) == ["week 1"] and old.fingerprint


def check_format_5(old):
    assert {name: term.aliases for name, term in old.terms.items()} == {
        "river delta": ("delta",),
        "levee": ("dike",),
        "mud": (),
    }
    assert old.terms["mud"].definition == "wet earth"
    assert [item.question for item in old.questions.values() if item.stale] == ["What is a delta?", "What is a dike?"]
    [own] = old.sets["mine"].questions
    assert list(old.sets) == ["mine"] and old.questions[own.id].status == "accepted"
    assert [step.undone for step in old.steps] == [False] * 7 + [True]


CHECKS = {4: check_format_4, 5: check_format_5}


@pytest.mark.parametrize("format", CHECKS)
def test_a_map_of_a_later_format_opens_whole_and_can_be_written(cases, tmp_path, format):
    path = restored(cases / f"format-{format}.sql", tmp_path)
    CHECKS[format](api.load(path))
    MapFile(path).add()
    CHECKS[format](api.load(path))


@pytest.mark.parametrize("format", CHECKS)
def test_a_graph_of_each_format_opens_whole(cases, server, browser, tmp_path, format):
    """Its keys come from its name, so it is restored under that. Opening it must find no edit."""
    dump = json.loads((cases / f"format-{format}-neo4j.json").read_text(encoding="utf-8"))
    for _, properties in dump["nodes"]:
        properties |= {"content": bytes.fromhex(properties["content"])} if "content" in properties else {}
    try:
        browser("UNWIND $nodes AS row CREATE (n:$(row[0])) SET n = row[1]", nodes=dump["nodes"])
        browser(
            """UNWIND $links AS row MATCH (a:Askmap {key: row[0]}), (b:Askmap {key: row[2]})
            CREATE (a)-[link:$(row[1])]->(b) SET link = row[3]""",
            links=dump["links"],
        )
        CHECKS[format](api.copy(f"{server}/test-format-{format}", tmp_path / "copy.askmap"))
    finally:
        browser("MATCH (n:Askmap {map: $name}) DETACH DELETE n", name=f"test-format-{format}")


def test_a_map_of_format_3_opens_whole(cases, tmp_path):
    path = restored(cases / "format-3.sql", tmp_path)
    old = api.load(path)
    assert [(item.origin, len(item.fits)) for item in old.objectives.values()] == [("user", 0), ("book", 1)]
    assert [(qud.question, len(qud.answered)) for qud in old.quds if qud.explicit] == [("Why do deltas form?", 1)]
    assert [item.role for item in old.questions.values() if item.anchor] == ["establish-claim"]
    assert list(MapFile(path).files([old.book.pictures[0].source]).values()) == [b"\x89PNG"]


def test_a_map_of_format_2_opens_whole(cases, tmp_path):
    old = api.load(restored(cases / "format-2.sql", tmp_path))
    assert [(item.kind, item.status) for item in old.questions.values() if item.status != "new"] == [
        ("causal-chain", "accepted")
    ]
    [question] = old.sets["week 1"].questions
    assert (len(question.choices), len(question.feedback), len(question.hints)) == (2, 2, 3)


def test_a_map_of_format_1_can_be_asked_and_keeps_all_it_had(cases, tmp_path):
    path = restored(cases / "format-1.sql", tmp_path)
    before = api.load(path)
    api.ask(path, n=3, set_name="week 2")
    after = api.load(path)
    assert after.log[:-1] == before.log and before.questions.items() <= after.questions.items()
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (5,)


def test_a_map_of_format_1_opens_whole(cases, tmp_path):
    old = api.load(restored(cases / "format-1.sql", tmp_path))
    assert old.terms["insulin"].definition == "a hormone that lowers blood glucose"
    assert [decision.action for decision in old.decisions] == ["edit", "reject", "accept"]
    [edited] = [question for question in old.questions.values() if question.status == "edited"]
    assert (edited.question, edited.stale) == ("Define insulin.", False)
    assert len(old.sets["week 1"].questions) == 2


@pytest.mark.parametrize("content", [b"", b"some notes, long enough to fill the header of a database" * 9])
def test_another_file_is_not_a_map_and_is_not_replaced(write, sample, content):
    path = write("notes.askmap", content)
    with pytest.raises(MapError, match="not an askmap map"):
        api.query(path, "terms")
    with pytest.raises(OutputError, match="--force"):
        api.build(sample, path)
    assert path.read_bytes() == content


def test_a_newer_map_is_refused_even_by_force(sample_map, sample):
    with closing(sqlite3.connect(sample_map)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = sample_map.read_bytes()
    with pytest.raises(MapError, match="newer release"):
        api.build(sample, sample_map, force=True)
    assert sample_map.read_bytes() == before


def test_a_cut_off_map_is_called_damaged(sample_map):
    sample_map.write_bytes(sample_map.read_bytes()[:30_000])
    with pytest.raises(MapError, match="damaged"):
        api.load(sample_map)


REBUILD = """
import os, resource, signal, sys
from pathlib import Path
from askmap.core.cache import Cache
from askmap.kg import ConceptMap, MapFile, sqlite
store, cache = MapFile(Path(sys.argv[1])), Cache()
cache.fresh = {{str(key): os.urandom(10_000) for key in range(1000)}}
write = sqlite._FileTables.save
# A shell starts its background jobs with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
{fault}
store.put(ConceptMap(store.load().book), cache)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("sqlite._FileTables.save = lambda *given: (write(*given), os.kill(os.getpid(), signal.SIGKILL))", ""),
        (
            "sqlite._FileTables.save = lambda *given: (write(*given), signal.raise_signal(signal.SIGINT))",
            "KeyboardInterrupt",
        ),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))", "the map is as it was"),
    ],
    ids=["kill", "ctrl-c", "full disk"],
)
def test_a_rebuild_that_is_cut_short_leaves_the_map(sample_map, fault, message):
    before = api.load(sample_map)
    result = subprocess.run(
        [sys.executable, "-c", REBUILD.format(fault=fault), sample_map], capture_output=True, text=True
    )
    assert result.returncode and message in result.stderr
    assert api.load(sample_map) == before
