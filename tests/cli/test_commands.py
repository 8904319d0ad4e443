import json
import logging
import subprocess
import sys
from importlib.metadata import entry_points

import pytest

from askmap import cli
from askmap.api.querying import QUERIES
from askmap.export import FORMATS

MODEL_LIBRARIES = {"torch", "transformers", "ctranslate2", "spacy", "tokenizers", "huggingface_hub", "neo4j", "ray"}
BOOK = """# Blood

**Erythrocytes** are flexible cells that carry oxygen to the tissues. A typical erythrocyte circulates for about 120
days. Mature erythrocytes cannot divide because they lack a nucleus. Neutrophils destroy bacteria by engulfing them.
"""


@pytest.fixture
def askmap(monkeypatch, capsys):
    """Runs a command in this process, which spares it the start-up."""
    monkeypatch.setattr(cli, "take_over", lambda: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["askmap", *map(str, arguments)])
        monkeypatch.setattr(logging.getLogger("askmap"), "handlers", [])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return subprocess.CompletedProcess(sys.argv, stop.value.code or 0, *capsys.readouterr())

    return run


def imported_by(commands):
    """The modules that one process has after these commands."""
    script = """
import json, sys
from askmap.cli import main
for arguments in json.loads(sys.argv[1]):
    sys.argv[1:] = arguments
    try:
        main()
    except SystemExit as stop:
        assert not stop.code, arguments
print(json.dumps(list(sys.modules)))
"""
    result = subprocess.run([sys.executable, "-c", script, json.dumps(commands, default=str)], capture_output=True)
    assert result.returncode == 0, result.stderr
    return set(json.loads(result.stdout.splitlines()[-1]))


def test_no_model_library_loads_unless_it_is_needed(sample, sample_map, questions, tmp_path):
    commands = [["--help"], ["run", "--help"], ["query", sample_map, "paths", "insulin", "glucagon"]]
    commands += [["query", sample_map, what] for what in QUERIES]
    commands += [["query", sample_map, "sentences", "--strategy", "lexrank"]]
    commands += [["export", sample_map, "--format", name, "-o", tmp_path / f"{name}.docx"] for name in FORMATS]
    commands += [["decide", sample_map, questions[0].id, "reject"], ["copy", sample_map, tmp_path / "copy.askmap"]]
    commands += [["build", sample, "-o", sample_map]]
    assert not MODEL_LIBRARIES & imported_by(commands)


def test_a_query_loads_only_what_reads_a_map(sample_map):
    unwanted = {"numpy", "networkx", "askmap.readers.books", "askmap.generation", "askmap.models"}
    assert not unwanted & imported_by([["query", sample_map, "questions"]])


def test_a_build_on_the_cpu_loads_no_torch(write, tmp_path, sample_run):
    book = write("book.md", "**Insulin** lowers the glucose in the blood.")
    imported = imported_by([["build", book, "-o", tmp_path / "map.askmap", "--device", "cpu"]])
    assert "spacy" in imported
    assert "torch" not in imported or entry_points(group="spacy_factories")


def test_run_writes_its_three_files_and_reports_progress(write, tmp_path):
    book, out = write("book.md", BOOK), tmp_path / "out"
    command = [sys.executable, "-m", "askmap", "run", book, "-o", out]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert sorted(file.name for file in out.iterdir()) == ["map.askmap", "questions.jsonl", "report.html"]
    assert "Writing questions" in result.stderr
    assert result.stderr.splitlines()[-1] == f"Next: askmap review {out / 'map.askmap'}"
    assert len(result.stdout.splitlines()) == 1


@pytest.mark.parametrize(
    ("what", "fields"),
    [
        ("sections", "id number title parent"),
        ("terms", "id term aliases definition origin score centrality"),
        ("facts", "id start relation end negated qualifier evidence"),
        ("sentences", "section text score"),
        ("candidates", "id kind question answer rejected_by"),
        ("questions", "id kind question answer status stale"),
    ],
)
def test_a_query_as_json_and_as_a_table(askmap, sample_map, what, fields):
    records = [json.loads(line) for line in askmap("query", sample_map, what, "--json").stdout.splitlines()]
    assert records and all(set(fields.split()) <= record.keys() for record in records)
    assert len(askmap("query", sample_map, what).stdout.splitlines()) == len(records) + 1


def test_ask_decide_and_export(askmap, sample_map, tmp_path):
    asked = askmap("ask", sample_map, "--mix", "multiple-choice=2", "--set", "quiz", "--json")
    kept, dropped = (json.loads(line)["id"] for line in asked.stdout.splitlines())
    askmap("decide", sample_map, dropped, "reject")
    askmap("export", sample_map, "--set", "quiz", "-o", tmp_path / "quiz.jsonl")
    exported = [json.loads(line)["id"] for line in (tmp_path / "quiz.jsonl").read_bytes().splitlines()]
    assert len(exported) == 2 and exported[0] == kept and dropped not in exported


def test_the_sets_are_listed(askmap, sample_map):
    assert "--set NAME" in askmap("query", sample_map, "sets").stderr
    assert askmap("ask", sample_map, "-n", 1, "--set", "week 1").stderr.endswith("1 question selected.\n")
    listed = json.loads(askmap("query", sample_map, "sets", "--json").stdout)
    assert listed == {"name": "week 1", "questions": 1, "time": listed["time"]}
    assert askmap("query", sample_map, "sets").stdout == f"name\tquestions\ttime\nweek 1\t1\t{listed['time']}\n"


def test_a_build_ends_with_the_next_step(askmap, sample, sample_map):
    assert askmap("build", sample, "-o", sample_map).stderr == f"Next: askmap review {sample_map}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["build", "gone.md", "-o", "OUT"], "does not exist"),
        (["query", "OUT", "terms"], "does not exist"),
        (["query", "neo4j://me:secret@localhost/x", "terms"], "NEO4J_PASSWORD"),
        (["query", "neo4j://localhost/x?password=secret", "terms"], "not a Neo4j address"),
        (["query", "neo4j://me:secret/x", "terms"], "not a Neo4j address"),
        (["query", "http://localhost:7474/x", "terms"], "not a Neo4j address"),
        (["query", "me:secret@localhost:7687/x", "terms"], "does not exist"),
        (["query", "MAP", "neo4j://me:secret@localhost/x"], "no query"),
        (["query", "neo4j://localhost", "terms"], "names no map"),
        (["export", "MAP", "-o", "neo4j://me:secret@localhost/x.csv"], "Only a MAP"),
        (["query", "MAP", "cypher", "RETURN 1"], "askmap copy"),
        (["ask", "MAP", "--cypher", "RETURN 1"], "askmap copy"),
        (["build", "gone.md", "-o", "OUT", "--ray", "auto"], "needs --each"),
        (["ask", "MAP", "--mix", "cloze"], "KIND=NUMBER"),
        (["export", "MAP", "-o", "OUT"], "does not tell its format"),
        (["export", "MAP", "-o", "quiz.pdf"], "with .docx or .html,"),
        (["guide", "MAP", "-o", "text.pdf"], "with .html,"),
    ],
)
def test_a_mistake_gives_one_message_and_status_2(askmap, arguments, cause, sample_map, tmp_path):
    places = {"MAP": sample_map, "OUT": tmp_path / "new.thing"}
    result = askmap(*(places.get(argument, argument) for argument in arguments))
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr and "Traceback" not in result.stderr and "secret" not in result.stderr
    assert not places["OUT"].exists()
