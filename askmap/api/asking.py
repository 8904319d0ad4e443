"""Write questions into a map, and select from them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from askmap.api.exporting import prepare_export
from askmap.api.objectives import untaught
from askmap.api.places import Map, Place, neo4j_map, open_store
from askmap.api.sets import name_of_set
from askmap.core.errors import RequestError
from askmap.core.progress import Progress, silent
from askmap.core.records import Kind, Question, QuestionSet, now
from askmap.export.selected import Selected
from askmap.generation import Request, fulfil
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.filters import Values, each, one_of
from askmap.kg.focus import focus_on, focus_on_facts
from askmap.models import ModelNames, Models
from askmap.planner import rescored

_SPARES = 100


@dataclass(frozen=True)
class Selection:
    """The questions chosen: in the book's order, or for an objective the best first.

    `shortfall` says why, if they are fewer than was asked.
    """

    questions: list[Question]
    shortfall: str | None = None


def ask(
    map: Map,
    *,
    n: int | None = None,
    mix: Mapping[str, int] | None = None,
    filters: Filters | None = None,
    auto_graded: bool = False,
    not_in: Values = (),
    strategy: str | None = None,
    cypher: str | None = None,
    facts: Values = (),
    set_name: str | None = None,
    output: Place | None = None,
    format: str | None = None,
    force: bool = False,
    models: ModelNames | None = None,
    progress: Progress = silent,
) -> Selection:
    """Write and check the questions that the map lacks, and select `n` of them, or all. Deletes none.

    `mix` gives numbers for kinds. `auto_graded` keeps what a platform can mark, and `not_in` names sets whose
    questions are not to come again. `strategy` says which sentences are worth asking about. `cypher` is a
    query that returns the terms, facts or paths to ask about, and `facts` are the ids of some to ask about.
    `set_name` saves the selection in the map, and `output` exports it. `force` allows replacing that file, and a set
    that was arranged by hand.
    """
    mix = {kind.lower(): number for kind, number in (mix or {}).items()}
    count = _count(n, mix)
    name = "" if set_name is None else name_of_set(set_name)
    if facts and cypher is not None:
        raise RequestError("--fact and --cypher each say what to ask about. Give one of them.")
    graph = neo4j_map(map) if cypher is not None else None
    store, filters = graph or open_store(map), filters or Filters()
    write = prepare_export(store, output, format, force=force) if output else None
    concept_map, cache = store.settle(), store.cache()
    focus = focus_on(cypher, graph.cypher(cypher), concept_map, graph.name) if graph and cypher is not None else None
    focus = focus_on_facts(each(facts), concept_map) if facts else focus
    concept_map = rescored(concept_map, strategy) if strategy is not None else concept_map
    scope = Scope(concept_map, filters, focus)
    avoided = tuple(Scope(concept_map, Filters(set=not_in)).listed or ())
    request = Request(filters, count, mix, auto_graded, avoided, strategy, focus)
    if "guiding" in {*mix, *scope.kinds}:
        raise RequestError(f"Guiding questions belong in the text. Write them with `askmap guide {store} -o FILE`.")
    earlier = concept_map.sets.get(name)
    same = earlier if earlier and earlier.request == request.digest else None
    if same and same.arranged and not force:
        # A teacher has since picked and ordered its questions, and these are the answer to the same request.
        chosen = [item for item in Scope(concept_map, Filters(set=name)).questions() if item.is_usable]
        if write:
            write(Selected(concept_map, scope, chosen))
        return Selection(chosen)
    _refuse_arranged(earlier, force=force)
    # The same request again keeps the questions that the teacher has seen, and replaces those rejected.
    kept = [question.id for question in same.questions] if same and not same.arranged else []
    outcome = fulfil(request, concept_map, Models(models, cache, progress), kept)
    written, chosen = outcome.written, outcome.chosen
    changed = [item for item in outcome.objectives if item != concept_map.objectives[item.id]]
    updated = concept_map.with_candidates(written).with_objectives(changed)
    spares = tuple(question.id for question in sorted(outcome.others, key=lambda question: -question.score)[:_SPARES])

    def save(latest: ConceptMap) -> list[QuestionSet]:
        _refuse_arranged(latest.sets.get(name), force=force)
        return [QuestionSet(name, now(), tuple(chosen), spares, request.digest)]

    if written or name or changed or cache.fresh:
        store.add(candidates=written, objectives=changed, cache=cache, step=save if name else None)
    if write:
        write(Selected(updated, scope, chosen))
    reasons = [untaught(item, scope) for item in outcome.wanted if not item.taught_in]
    if not outcome.wanted or len(reasons) < len(outcome.wanted):
        reasons.append(_shortfall(chosen, count, mix, updated, scope) or "")
    return Selection(chosen, " ".join(reasons).strip() or None)


def _refuse_arranged(saved: QuestionSet | None, *, force: bool) -> None:
    if saved and saved.arranged and not force:
        raise RequestError(
            f"The set “{saved.name}” was arranged by hand. Choose another name, or replace it with --force."
        )


def _count(n: int | None, mix: dict[str, int]) -> int | None:
    one_of("kind", list(mix), get_args(Kind))
    count = sum(mix.values()) if n is None and mix else n
    if (count is not None and count < 1) or any(number < 0 for number in mix.values()):
        raise RequestError("The number of questions must be at least 1, and no kind's may be negative.")
    if count is not None and sum(mix.values()) > count:
        raise RequestError(f"The mix adds up to {sum(mix.values())}, more than the {count} asked for. Change one.")
    return count


def _shortfall(
    chosen: list[Question], count: int | None, mix: dict[str, int], concept_map: ConceptMap, scope: Scope
) -> str | None:
    if len(chosen) >= (count or 1):
        return None
    got: Counter[str] = Counter(question.kind for question in chosen)
    kinds = ", ".join(f"{got[kind]} of {number} {kind}" for kind, number in mix.items() if got[kind] < number)
    found = (
        f"Only {len(chosen)} of the {count} questions asked for{f' ({kinds})' if kinds else ''}"
        if count
        else "No questions"
    )
    dropped = Counter(
        item.rejected_by for item in concept_map.candidates if item.rejected_by and scope.has_question(item.question)
    )
    if scope.focus and not (scope.focus.terms or scope.focus.facts):
        return f"{found}: the query returns nothing."
    if not concept_map.terms:
        return f"{found}: the text has no key terms. Mark some in bold, or list them with --terms."
    checks = ", ".join(f"{number} {check}" for check, number in dropped.most_common())
    why = f" The checks dropped {checks}. `askmap query MAP candidates` lists them." if checks else ""
    return f"{found}: the selected text supports no more.{why}"
