"""Meet a teacher's request: write what it needs and no more, then select."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from askmap.core.ids import digest
from askmap.core.records import Candidate, Evidence, Kind, Question
from askmap.generation.pipeline import Generator
from askmap.generation.reveals import topics
from askmap.generation.selection import rejected_topics, select, spread, without_rejected
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.filters import in_book_order
from askmap.models import Models
from askmap.planner import Plan, Siblings, make_plans

# For a few questions, this many topics a question are tried first, and twice as many more each time after.
_TOPICS_A_QUESTION = 8
_MARKED_BY_HAND: tuple[Kind, ...] = ("definition", "hint", "explanation", "causal-chain", "comparison")


@dataclass(frozen=True)
class Request:
    """`count` is None for all that the book gives. `avoided` are the ids of questions that must not come again."""

    filters: Filters
    count: int | None
    mix: Mapping[str, int]
    auto_graded: bool = False
    avoided: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return digest(self.filters, self.count, sorted(self.mix.items()), self.auto_graded)

    def has_room_for(self, kind: str) -> bool:
        return self.count is None or self.mix.get(kind, self.count - sum(self.mix.values())) > 0


def fulfil(
    request: Request, concept_map: ConceptMap, models: Models, kept: Sequence[str] = ()
) -> tuple[list[Candidate], list[Question], list[Question]]:
    """The new candidates, the selection in the book's order, and the questions that could have been in it too."""
    scope, siblings = Scope(concept_map, request.filters), Siblings(concept_map, models)
    generator = Generator(concept_map, siblings, models)
    plans = make_plans(concept_map, siblings, models, scope) if _wants_new(scope) else []
    plans = [plan for plan in plans if _is_wanted(plan, request, scope, concept_map)]
    seen = {topic for id in request.avoided for topic in topics(concept_map.questions[id])}
    fits = partial(_fits, request, scope, concept_map)
    refused, written = rejected_topics(concept_map), list[Candidate]()

    def write(plans: Sequence[Plan], asked: set[str], *, short: bool) -> list[Question]:
        written.extend(generator.generate(plans, asked | refused, fits, short=short))
        return _pool(request, concept_map.with_candidates(written))

    def choose(pool: list[Question], count: int) -> list[Question]:
        def favour(question: Question) -> float:
            return 0.0 if seen.isdisjoint(topics(question)) else -2.0

        staying = [question for question in pool if question.id in kept]
        return select(pool, concept_map.book, count=count, mix=request.mix, kept=staying, favour=favour)

    pool = _pool(request, concept_map)
    asked = seen | {topic for question in pool for topic in question.topics}
    if request.count is None:
        return written, write(plans, asked, short=False), []
    groups, chosen = spread(plans, concept_map.book), list[Question]()
    start, step = 0, _TOPICS_A_QUESTION * request.count
    while start == 0 or (len(chosen) < request.count and start < len(groups)):
        pool = write([plan for group in groups[start : start + step] for plan in group], asked, short=False)
        chosen, start, step = choose(pool, request.count), start + step, 2 * step
    # A topic that has its question may have to be asked in another kind.
    tried = [plan for group in groups[:start] for plan in group]
    few_choices = 2 * sum(item.kind == "multiple-choice" for item in chosen) < request.count
    if len(chosen) < request.count or (request.auto_graded and few_choices):
        lacking = [plan for plan in tried if len(chosen) < request.count or plan.kind == "multiple-choice"]
        pool = write(lacking, set(), short=True)
        # A matching question uses up four terms, each of which could be a question.
        singles = [question for question in pool if not question.pairs]
        chosen = max(choose(pool, request.count), choose(singles, request.count), key=len)
    return written, in_book_order(concept_map.book, chosen), [question for question in pool if question not in chosen]


def _wants_new(scope: Scope) -> bool:
    return scope.listed is None and (not scope.statuses or "new" in scope.statuses)


def _is_wanted(plan: Plan, request: Request, scope: Scope, concept_map: ConceptMap) -> bool:
    is_open = plan.kind in _MARKED_BY_HAND or (plan.phrase is not None and plan.phrase.role == "object")
    return (
        any(request.has_room_for(kind) and (not scope.kinds or kind in scope.kinds) for kind in plan.kinds)
        and not (request.auto_graded and is_open)
        and (not scope.relations or any(fact.relation in scope.relations for fact in plan.facts))
        and scope.covers(plan.evidence, plan.terms)
        and _is_taught(plan.evidence, scope, concept_map)
    )


def _fits(request: Request, scope: Scope, concept_map: ConceptMap, question: Question) -> bool:
    rivals = (concept_map.facts[id].evidence[0] for id in question.choice_facts if id in concept_map.facts)
    return (
        request.has_room_for(question.kind)
        and (not scope.kinds or question.kind in scope.kinds)
        and (question.auto_graded or not request.auto_graded)
        and _is_taught([*question.evidence, *question.choice_evidence, *rivals], scope, concept_map)
    )


def _pool(request: Request, concept_map: ConceptMap) -> list[Question]:
    scope, avoided = Scope(concept_map, request.filters), set(request.avoided)
    usable = (question for question in scope.questions() if question.is_usable and question.id not in avoided)
    return without_rejected(filter(partial(_fits, request, scope, concept_map), usable), concept_map)


def _is_taught(evidence: Sequence[Evidence], scope: Scope, concept_map: ConceptMap) -> bool:
    """Whether a class has read all of it by the end of the sections that were asked for."""
    position = concept_map.book.position
    return scope.last is None or all(position.get(item.section, 0) <= scope.last for item in evidence)
