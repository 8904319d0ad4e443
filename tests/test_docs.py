import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from askmap import api
from askmap.cli.commands import askmap
from askmap.core.records import Kind, Relation
from askmap.export import FORMATS
from askmap.generation.checks import CHECKS

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}
MANUAL = "\n".join(PAGES.values())


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[ROOT / "docs" / page], re.S)


@pytest.fixture
def checkout(tmp_path):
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
    lines = "".join(examples("commands.md", "sh")).splitlines()
    assert lines
    for line in lines:
        subprocess.run([sys.executable, "-m", *shlex.split(line)], cwd=checkout, check=True)
    assert (checkout / "week-1.html").exists()


def test_the_python_example_runs(checkout, monkeypatch):
    monkeypatch.chdir(checkout)
    exec("".join(examples("python.md", "python")), {})
    assert (checkout / "blood.csv").exists()
