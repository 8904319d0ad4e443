"""askmap's public functions and records. Each command is one function here."""

from typing import TYPE_CHECKING

from askmap.core.lazy import on_first_use

if TYPE_CHECKING:
    from askmap.api.asking import Selection, ask
    from askmap.api.building import build
    from askmap.api.copying import copy
    from askmap.api.correcting import add_term, correct_fact, edit_term, merge_terms
    from askmap.api.deciding import add_question, decide, redo, swap_distractor, undo
    from askmap.api.exporting import export
    from askmap.api.guiding import guide
    from askmap.api.library import BuildResult, build_each
    from askmap.api.querying import cypher, load, paths, query
    from askmap.api.running import run
    from askmap.api.sets import delete_set, rename_set, save_set
    from askmap.api.tutoring import tutor
    from askmap.core.book import Section
    from askmap.core.errors import AskmapError
    from askmap.core.records import (
        Candidate,
        DecisionState,
        Evidence,
        Fact,
        FactPath,
        Objective,
        Qud,
        Question,
        Sentence,
        SetSummary,
        Term,
    )
    from askmap.export.jsonl import as_json
    from askmap.kg import ConceptMap, Filters
    from askmap.models import ModelNames
    from askmap.tutor import Exchange, Reading, Turn, Tutor
else:
    __getattr__ = on_first_use(__name__)

__all__ = [
    "AskmapError", "BuildResult", "Candidate", "ConceptMap", "DecisionState", "Evidence", "Exchange", "Fact",
    "FactPath", "Filters", "ModelNames", "Objective", "Qud", "Question", "Reading", "Section", "Selection", "Sentence",
    "SetSummary", "Term", "Turn", "Tutor", "add_question", "add_term", "as_json", "ask", "build", "build_each", "copy",
    "correct_fact", "cypher", "decide", "delete_set", "edit_term", "export", "guide", "load", "merge_terms", "paths",
    "query", "redo", "rename_set", "run", "save_set", "swap_distractor", "tutor", "undo",
]  # fmt: skip
