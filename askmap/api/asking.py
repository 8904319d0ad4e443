"""Write questions into a map, and select from them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from askmap.api.deciding import now
from askmap.api.exporting import prepare_export, usable
from askmap.api.places import Place, map_file
from askmap.core.errors import RequestError
from askmap.core.progress import Progress, silent
from askmap.core.records import Candidate, Question, QuestionSet
from askmap.export.selected import Selected
from askmap.generation import Generator, select, spread
from askmap.generation.pipeline import KINDS
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.filters import in_book_order, one_of
from askmap.models import ModelNames, Models
from askmap.planner import Plan, make_plans

# For a few questions, this many plans a question are tried first, and twice as many more each time after.
_PLANS_A_QUESTION = 8


@dataclass(frozen=True)
class Selection:
    """The questions chosen, in the book's order. `shortfall` says why, if they are fewer than was asked."""

    questions: list[Question]
    shortfall: str | None = None


def ask(
    map: Place,
    *,
    n: int | None = None,
    mix: Mapping[str, int] | None = None,
    filters: Filters | None = None,
    set_name: str | None = None,
    output: Place | None = None,
    format: str | None = None,
    force: bool = False,
    models: ModelNames | None = None,
    progress: Progress = silent,
) -> Selection:
    """Write and check the questions that the map lacks, and select `n` of them, or all. Deletes none.

    `mix` gives numbers for kinds. `set_name` saves the selection in the map, and `output` exports it.
    """
    mix = {kind.lower(): number for kind, number in (mix or {}).items()}
    count = _count(n, mix)
    if set_name is not None and not set_name.strip():
        raise RequestError("A set needs a name. Give one, such as “week 3”.")
    store, filters = map_file(map), filters or Filters()
    write = prepare_export(store, output, format, force=force) if output else None
    concept_map, cache = store.load(), store.cache()
    scope = Scope(concept_map, filters)
    plans = spread((plan for plan in make_plans(concept_map) if _is_wanted(plan, scope, mix, count)), concept_map.book)
    generator = Generator(concept_map, Models(models, cache, progress))
    written: list[Candidate] = []
    start, step = 0, len(plans) if count is None else _PLANS_A_QUESTION * count
    while True:
        written += generator.generate(plans[start : start + step])
        start, step = start + step, 2 * step
        updated = concept_map.with_candidates(written)
        chosen = usable(Scope(updated, filters).questions())
        if count is not None:
            chosen = in_book_order(updated.book, select(chosen, updated.book, count=count, mix=mix))
        if start >= len(plans) or len(chosen) == count:
            break
    saved = [QuestionSet(set_name.strip(), now(), tuple(chosen))] if set_name else []
    if written or saved:
        store.add(candidates=written, log=saved, cache=cache)
    if write:
        write(Selected(updated, scope, chosen))
    return Selection(chosen, _shortfall(chosen, count, mix, updated, scope))


def _count(n: int | None, mix: dict[str, int]) -> int | None:
    one_of("kind", list(mix), list(KINDS))
    count = sum(mix.values()) if n is None and mix else n
    if (count is not None and count < 1) or any(number < 0 for number in mix.values()):
        raise RequestError("The number of questions must be at least 1, and no kind's may be negative.")
    if count is not None and sum(mix.values()) > count:
        raise RequestError(f"The mix adds up to {sum(mix.values())}, more than the {count} asked for. Change one.")
    return count


def _is_wanted(plan: Plan, scope: Scope, mix: dict[str, int], count: int | None) -> bool:
    room = mix.get(plan.kind, 1 if count is None else count - sum(mix.values()))
    return (
        room > 0
        and scope.listed is None
        and (not scope.statuses or "new" in scope.statuses)
        and (not scope.kinds or plan.kind in scope.kinds)
        and (not scope.relations or (plan.fact is not None and plan.fact.relation in scope.relations))
        and scope.covers(plan.evidence, plan.terms)
    )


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
    if not concept_map.terms:
        return f"{found}: the text has no key terms. Mark some in bold, or list them with --terms."
    checks = ", ".join(f"{number} {check}" for check, number in dropped.most_common())
    return f"{found}: the selected text supports no more." + (f" The checks dropped {checks}." if checks else "")
