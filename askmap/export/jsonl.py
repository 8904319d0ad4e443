"""JSON Lines: one record a line, with its public fields."""

import json
import re
from dataclasses import asdict
from typing import Any

from askmap.core.book import Section
from askmap.core.records import (
    Candidate,
    DecisionState,
    Fact,
    FactPath,
    Objective,
    Qud,
    Question,
    Sentence,
    SetSummary,
    Term,
)
from askmap.export.marking import marking_points
from askmap.export.selected import Selected
from askmap.export.sources import credit

Record = (
    Section | Term | Fact | FactPath | Sentence | Question | Candidate | DecisionState | Objective | Qud | SetSummary
)

_INTERNAL: dict[type, set[str]] = {
    Term: {"usage"},
    Fact: {"wording", "role", "fails", "revision"},
    Sentence: {"block", "plain", "statement", "marked", "introduces", "phrases", "claim", "links", "people"},
    Question: {"choice_facts", "choice_evidence", "topics", "typed", "revisions"},
    Objective: {"fits"},
}


def _without_empty_place(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if name != "place" or value}


def as_json(record: Record) -> dict[str, Any]:
    """The record's public fields, as `query --json` prints them."""
    if isinstance(record, Candidate):
        return as_json(record.question) | {"rejected_by": record.rejected_by}
    if isinstance(record, FactPath):
        return {"facts": [as_json(fact) for fact in record.facts]}
    extra: dict[str, Any] = {}
    if isinstance(record, Fact):
        extra = {"filtered_by": record.filtered_by, "corrected": bool(record.revision)}
    if isinstance(record, Question):
        extra = {"pairs": [list(pair) for pair in record.pairs], "auto_graded": record.auto_graded}
    if isinstance(record, Objective):
        extra = {"questions": [id for id, _ in record.fits]}
    hidden = _INTERNAL.get(type(record), set())
    if isinstance(record, Question) and record.kind != "guiding":
        hidden = hidden | {"role", "anchor", "keywords"}
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in asdict(record, dict_factory=_without_empty_place).items()
        if name not in hidden
    } | extra


def json_line(fields: dict[str, Any]) -> str:
    # Some readers split lines at these three characters too.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", json.dumps(fields, ensure_ascii=False))


def render_jsonl(selected: Selected) -> str:
    """A line may travel alone, so each has the credit. question.schema.json describes it."""
    facts, source = selected.concept_map.facts, credit(selected.concept_map.book)
    return "".join(
        json_line(as_json(question) | {"marking_points": marking_points(question, facts), "credit": source}) + "\n"
        for question in selected.questions
    )
