import re
import shlex
from pathlib import Path
from typing import get_args

import pytest
from click.testing import CliRunner

from askmap import api, review
from askmap.api.places import open_store
from askmap.cli.commands import askmap
from askmap.core.cache import Cache
from askmap.core.records import Kind, Relation
from askmap.export import FORMATS
from askmap.generation.checks import CHECKS

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}
MANUAL = "\n".join(PAGES.values())


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[ROOT / "docs" / page], re.S)


def run_commands(page):
    """In this process, as a new one for each line would import every library again."""
    lines = "".join(examples(page, "sh")).splitlines()
    assert lines
    for line in lines:
        program, *arguments = shlex.split(line.removeprefix("uv run "))
        result = CliRunner().invoke(askmap, arguments, input="hint\nquit\n", standalone_mode=False)
        assert (program, result.exception, result.return_value or 0) == ("askmap", None, 0), (line, result.output)


@pytest.fixture(scope="module")
def outputs(sample_run):
    return Cache(fresh=open_store(sample_run / "map.askmap").outputs())


@pytest.fixture
def checkout(tmp_path, outputs, monkeypatch):
    """The current folder. Its maps start from nothing, but no model sees again what it saw for the sample's map."""
    through = Cache.through

    def through_outputs(cache, revision, items, compute):
        return through(cache, revision, items, lambda new: through(outputs, revision, new, compute))

    monkeypatch.setattr(Cache, "through", through_outputs)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").symlink_to(ROOT / "data")
    return tmp_path


def test_every_command_option_and_name_is_documented(sample_map):
    options = {name for command in askmap.commands.values() for item in command.params for name in item.opts}
    fields = {
        field
        for what in ("sections", "terms", "facts", "sentences", "candidates")
        for field in api.as_json(api.query(sample_map, what)[0])
    }
    names = {*askmap.commands, *api.__all__, *fields, *FORMATS, *CHECKS, *get_args(Kind), *get_args(Relation)}
    names |= {option for option in options if option.startswith("-")}
    assert not [name for name in names if not re.search(rf"(`|askmap |## ){re.escape(name)}\b", MANUAL)]


def test_every_link_leads_to_a_page_and_its_heading():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), (page.name, file)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.M)
            assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings], (page, anchor)


def test_the_commands_run(checkout):
    run_commands("commands.md")
    assert (checkout / "week-1.html").exists()


def test_the_tutorials_commands_run(checkout, sample, write, monkeypatch):
    # The app would run until it is stopped.
    monkeypatch.setattr(review, "serve", lambda map, **options: map and api.load(map))
    for name, text in zip(("terms.txt", "objectives.txt"), examples("tutorial.md", "text"), strict=True):
        write(name, text)
    write("second-edition.md", re.sub(r"### 1\.2 .*?(?=## Chapter 2)", "", sample.read_text("utf-8"), flags=re.S))
    run_commands("tutorial.md")
    assert all((checkout / name).exists() for name in ("week-1.xml", "week-1.zip", "week-1-key.docx"))
    built = api.load(checkout / "body" / "map.askmap")
    assert "albumin" in built.terms and any(item.origin == "user" for item in built.objectives.values())
    assert any(built.questions[item.id].stale for item in built.sets["week-1"].questions)


def test_the_app_has_each_button_that_the_tutorial_names():
    app = ROOT / "askmap" / "review"
    source = "".join(file.read_text("utf-8") for file in (app / "names.py", *app.glob("templates/*")))
    names = re.findall(r"\*\*(.+?)\*\*", " ".join(PAGES[ROOT / "docs" / "tutorial.md"].split()))
    assert names and not [name for name in names if name not in source]


def test_the_python_example_runs(checkout):
    exec("".join(examples("python.md", "python")), {})
    assert (checkout / "blood.csv").exists()
