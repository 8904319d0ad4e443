"""Tables on standard output; progress and messages on standard error."""

import re
import shlex
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, Self

import click

from askmap.core.text import counted

if TYPE_CHECKING:
    from tqdm import tqdm

    from askmap.api import BuildResult, ConceptMap
    from askmap.export.jsonl import Record

_COLUMNS = {
    "Section": ("number", "title", "id"),
    "Term": ("id", "term", "origin", "centrality", "definition"),
    "Fact": ("id", "start", "relation", "negated", "end", "qualifier", "filtered_by"),
    "FactPath": ("path", "start", "relation", "negated", "end", "qualifier"),
    "Sentence": ("score", "text", "section"),
    "Question": ("id", "kind", "role", "status", "stale", "question", "choices", "answer"),
    "Candidate": ("id", "kind", "rejected_by", "question", "answer"),
    "Objective": ("id", "origin", "served", "text"),
    "Qud": ("tree", "raised", "answered"),
    "SetSummary": ("name", "questions", "time"),
    "DecisionState": ("time", "id", "action", "stale", "summary"),
}
_NEVER_WRAPPED = 16
_SECONDS_BETWEEN_LINES = 10


def say(message: str | None) -> None:
    if message:
        click.echo(message, err=True)


def say_next(map: str) -> None:
    say(f"Next: askmap review {shlex.quote(map)}")


class ProgressBars:
    """A bar on a terminal. In a log, a line as each stage first starts and every few seconds."""

    def __init__(self) -> None:
        self._bar: tqdm[Any] | None = None
        self._said = 0.0
        self._stages: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._close()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if not sys.stderr.isatty():
            is_new = stage not in self._stages
            self._stages.add(stage)
            if is_new or time.monotonic() - self._said > _SECONDS_BETWEEN_LINES:
                self._said = time.monotonic()
                say(f"{stage}: {done:,} of {total:,}")
            return
        if self._bar is None or self._bar.desc != stage:
            from tqdm import tqdm

            self._close()
            self._bar = tqdm(desc=stage, total=total, leave=False, unit="")
        self._bar.update(done - self._bar.n)
        if done == total:
            self._close()

    def _close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


def _cell(value: object) -> str:
    if isinstance(value, list):
        value = " / ".join(value)
    text = "yes" if value is True else "" if value is None or value is False else str(value)
    # A book's text must not be able to send commands to the terminal.
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _served(objective: dict[str, Any]) -> str:
    if objective["questions"] or objective["taught_in"]:
        return counted(len(objective["questions"]))
    return "not asked yet" if objective["taught_in"] is None else "not taught"


def _as_tree(quds: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    depths: dict[str, int] = {}
    for qud in quds:
        depth = depths[qud["id"]] = depths.get(qud["parent"], -1) + 1
        yield {
            "tree": "· " * depth + qud["question"],
            "raised": "by the author"
            if qud["explicit"]
            else textwrap.shorten(qud["raised"]["text"], 60, placeholder="…"),
            "answered": [textwrap.shorten(item["text"], 90, placeholder="…") for item in qud["answered"]],
        }


def print_records(records: Sequence[Record], *, as_json: bool) -> None:
    from askmap.export import jsonl

    if as_json:
        for record in records:
            click.echo(jsonl.json_line(jsonl.as_json(record)))
    elif records:
        fields = [jsonl.as_json(record) for record in records]
        if type(records[0]).__name__ == "FactPath":
            fields = [fact | {"path": number} for number, path in enumerate(fields, 1) for fact in path["facts"]]
        if type(records[0]).__name__ == "Qud":
            fields = list(_as_tree(fields))
        if type(records[0]).__name__ == "Objective":
            fields = [item | {"served": _served(item)} for item in fields]
        cells = {name: [_cell(item.get(name)) for item in fields] for name in _COLUMNS[type(records[0]).__name__]}
        _print_table([[name, *column] for name, column in cells.items() if any(column)])


def print_summary(name: str, concept_map: ConceptMap) -> None:
    sections, terms, facts = map(len, (concept_map.book.sections, concept_map.terms, concept_map.facts))
    click.echo(f"{name}: {counted(sections, 'section')}, {counted(terms, 'key term')}, {counted(facts, 'fact')}.")


def print_results(results: Sequence[BuildResult]) -> int:
    """Returns the exit status."""
    _print_table([[name, *(_cell(getattr(item, name)) for item in results)] for name in ("outcome", "book", "map")])
    failed = [item for item in results if item.error]
    for item in failed:
        say(f"Error in {item.book}: {item.error}")
    if made := [item for item in results if not item.error]:
        say_next(str(made[0].map))
    return 2 if failed else 0


def print_rows(rows: Sequence[dict[str, Any]], *, as_json: bool) -> None:
    """The result of a query in Cypher."""
    from askmap.export import jsonl

    if as_json:
        for row in rows:
            click.echo(jsonl.json_line(row))
    elif rows and rows[0]:
        _print_table([[_cell(name), *(_cell(_brief(row[name])) for row in rows)] for name in rows[0]])


def _brief(value: Any) -> str:
    """A node by its name or text, and a relationship by its type and end."""
    if isinstance(value, list):
        parts = [_brief(item) for item in value]
        # In a path, the node after a fact is its end again.
        repeats = (isinstance(item, dict) and "type" in item and item.get("end") for item in [None, *value])
        return " / ".join(part for part, end in zip(parts, repeats, strict=False) if part != end)
    if isinstance(value, dict):
        if "type" in value and "map" in value:
            return f"{'not ' * (value.get('negated') is True)}{value['type']} {value.get('end', '')}".rstrip()
        captions = (value[name] for name in ("name", "question", "text", "title") if name in value)
        return str(next(captions, value) if "label" in value else value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _print_table(columns: list[list[str]]) -> None:
    """On a terminal, long cells wrap. In a pipe, each record stays on one line, with tabs."""
    if not sys.stdout.isatty():
        click.echo("\n".join("\t".join(row) for row in zip(*columns, strict=True)))
        return
    widths = [max(map(len, column)) for column in columns]
    room = shutil.get_terminal_size().columns - 2 * len(columns)
    while sum(widths) > room and max(widths) > _NEVER_WRAPPED:
        widths[widths.index(max(widths))] -= 1
    for row in zip(*columns, strict=True):
        wrapped = [textwrap.wrap(cell, width) for cell, width in zip(row, widths, strict=True)]
        for line in zip_longest(*wrapped, fillvalue=""):
            click.echo("  ".join(map(str.ljust, line, widths, strict=True)).rstrip())
