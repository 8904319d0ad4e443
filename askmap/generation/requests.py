"""Meet a teacher's request: write what it needs and no more, then select."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from askmap.core.ids import digest
from askmap.core.records import Candidate, Evidence, Kind, Objective, Question
from askmap.generation.aims import Aims
from askmap.generation.corrections import with_worded_corrections
from askmap.generation.filling import Filler
from askmap.generation.pipeline import Generator
from askmap.generation.promise import worth_writing
from askmap.generation.rejections import Rejections
from askmap.generation.reveals import topics
from askmap.generation.selection import select, spread
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.filters import each, in_book_order
from askmap.kg.focus import Focus
from askmap.models import Models
from askmap.planner import Plan, Siblings, make_plans

# For a few questions, this many topics a question are tried first, and twice as many more each time after.
_TOPICS_A_QUESTION = 8
_FOR_AN_OBJECTIVE, _LARGEST_QUIZ = 5, 50
_MARKED_BY_HAND: tuple[Kind, ...] = ("definition", "hint", "explanation", "causal-chain", "comparison")


@dataclass(frozen=True)
class Request:
    """`count` is None for all that the book gives. `avoided` are the ids of questions that must not come again."""

    filters: Filters
    count: int | None
    mix: Mapping[str, int]
    auto_graded: bool = False
    avoided: tuple[str, ...] = ()
    strategy: str | None = None
    focus: Focus | None = None

    @property
    def digest(self) -> str:
        """Stored with a set. What was not given is left out, so that a stored digest holds when options are added."""
        filters = repr(self.filters).replace(", objective=()", "")
        given = filter(None, [self.strategy, self.focus and self.focus.query])
        return digest(filters, self.count, sorted(self.mix.items()), self.auto_graded, *given)

    def scope(self, concept_map: ConceptMap) -> Scope:
        return Scope(concept_map, self.filters, self.focus)

    def has_room_for(self, kind: str) -> bool:
        return self.count is None or self.mix.get(kind, self.count - sum(self.mix.values())) > 0


@dataclass(frozen=True)
class Outcome:
    """What is new to the map; the selection, and what could have been in it too; the objectives asked for."""

    written: list[Candidate]
    objectives: list[Objective]
    chosen: list[Question]
    others: list[Question]
    wanted: list[Objective]


def fulfil(request: Request, concept_map: ConceptMap, models: Models, kept: Sequence[str] = ()) -> Outcome:
    work = _Work(request, with_worded_corrections(concept_map, models), models, kept)
    if work.aims.wanted:
        chosen = work.for_objectives()
    else:
        chosen = in_book_order(concept_map.book, work.quiz(request.count) if request.count else work.everything())
    others = [question for question in work.pool() if question not in chosen] if request.count else []
    return Outcome(work.written, work.aims.linked(work.map), chosen, others, work.aims.wanted)


class _Work:
    """`map` has the questions that were written so far."""

    def __init__(self, request: Request, concept_map: ConceptMap, models: Models, kept: Sequence[str]) -> None:
        self.map, self._request, self._models, self._kept = concept_map, request, models, kept
        self.written: list[Candidate] = []
        self._scope, siblings = request.scope(concept_map), Siblings(concept_map, models)
        self.aims = Aims(concept_map, models, self._scope, each(request.filters.objective))
        self._generator = Generator(concept_map, siblings, models)
        self._writes = _wants_new(self._scope) and (not self.aims.wanted or bool(self.aims.sections))
        taught = replace(request.filters, section=self.aims.sections or request.filters.section)
        narrowed = Scope(concept_map, taught, request.focus)
        thorough = bool(self.aims.wanted or request.focus) or (request.count or 0) > _LARGEST_QUIZ
        plans = make_plans(concept_map, siblings, models, narrowed, thorough=thorough) if self._writes else []
        self._plans = list(filter(self._is_wanted, plans))
        self._seen = {topic for id in request.avoided for topic in topics(concept_map.questions[id])}
        self._rejections = Rejections(concept_map)
        self._asked = self._seen | {topic for question in _pool(request, concept_map) for topic in question.topics}

    def everything(self) -> list[Question]:
        plans = worth_writing([plan for plan in self._plans if not plan.is_last_resort], self.map)
        self._add(self._generate(plans, self._asked, short=False))
        # With a term or a kind picked out, an objective that has no question is no gap.
        if self._writes and not (self._scope.terms or self._scope.relations or self._scope.kinds or self._scope.focus):
            self._fill(self.aims.in_scope, 1)
        return self.pool()

    def quiz(self, count: int) -> list[Question]:
        groups, chosen = spread(self._plans, self.map.book), list[Question]()
        start, step = 0, _TOPICS_A_QUESTION * count
        while start == 0 or (len(chosen) < count and start < len(groups)):
            plans = [plan for group in groups[start : start + step] for plan in group]
            self._add(self._generate(plans, self._asked, short=False))
            chosen, start, step = self._choose(self.pool(), count), start + step, 2 * step
        # A topic that has its question may have to be asked in another kind.
        tried = [plan for group in groups[:start] for plan in group]
        few_choices = 2 * sum(item.kind == "multiple-choice" for item in chosen) < count
        if len(chosen) < count or (self._request.auto_graded and few_choices):
            lacking = [plan for plan in tried if len(chosen) < count or plan.kind == "multiple-choice"]
            self._add(self._generate(lacking, set(), short=True))
            pool = self.pool()
            # A matching question uses up four terms, each of which could be a question.
            singles = [question for question in pool if not question.pairs]
            chosen = max(self._choose(pool, count), self._choose(singles, count), key=len)
        return chosen

    def for_objectives(self) -> list[Question]:
        """Those that suit best come first."""
        count = self._request.count
        if self._writes:
            self._fill(self.aims.wanted, count or _FOR_AN_OBJECTIVE)
        ranked = self.aims.serving(_pool(self._request, self.map))
        chosen = self._choose(list(ranked), count, ranked) if count else ranked
        return [question for question in ranked if question in chosen]

    def pool(self) -> list[Question]:
        pool = _pool(self._request, self.map.with_objectives(self.aims.linked(self.map)))
        return list(self.aims.serving(pool)) if self.aims.wanted else pool

    def _fill(self, objectives: Sequence[Objective], enough: int) -> None:
        pool = _pool(self._request, self.map)
        asked = self._seen | {topic for question in pool for topic in question.topics}

        def write(plans: Sequence[Plan]) -> list[Candidate]:
            return self._generate(list(filter(self._is_wanted, plans)), asked, short=True)

        self._add(Filler(self.map, self.aims, self._plans, self._models).fill(objectives, enough, pool, write))

    def _generate(self, plans: Sequence[Plan], asked: set[str], *, short: bool) -> list[Candidate]:
        def fits(question: Question) -> bool:
            return _fits(self._request, self._scope, self.map, question) and not self._rejections.cover(question)

        return self._generator.generate(plans, asked | self._rejections.topics, fits, short=short)

    def _add(self, candidates: list[Candidate]) -> None:
        self.written += candidates
        self.map = self.map.with_candidates(candidates)

    def _choose(self, pool: list[Question], count: int, fit: Mapping[Question, float] | None = None) -> list[Question]:
        def favour(question: Question) -> float:
            # A typed key may be printed nowhere else, so one that is the term asked about shuts out the rest.
            shuts_out = question.typed and question.answer in self._scope.terms
            return (fit or {}).get(question, 0.0) - shuts_out - 2.0 * (not self._seen.isdisjoint(topics(question)))

        staying = [question for question in pool if question.id in self._kept]
        # An objective's verb says which kind it wants.
        half_choices = fit is None or self._request.auto_graded
        return select(
            pool,
            self.map.book,
            count=count,
            mix=self._request.mix,
            kept=staying,
            favour=favour,
            half_choices=half_choices,
        )

    def _is_wanted(self, plan: Plan) -> bool:
        return _is_wanted(plan, self._request, self._scope, self.map)


def _wants_new(scope: Scope) -> bool:
    return scope.listed is None and (not scope.statuses or "new" in scope.statuses)


def _is_wanted(plan: Plan, request: Request, scope: Scope, concept_map: ConceptMap) -> bool:
    is_open = plan.kind in _MARKED_BY_HAND or (plan.phrase is not None and plan.phrase.role == "object")
    return (
        any(request.has_room_for(kind) and (not scope.kinds or kind in scope.kinds) for kind in plan.kinds)
        and not (request.auto_graded and is_open)
        and (not scope.relations or any(fact.relation in scope.relations for fact in plan.facts))
        and scope.covers(plan.evidence, plan.terms)
        and (not scope.focus or scope.focus.has(plan.kind, plan.evidence, plan.terms, (f.id for f in plan.facts)))
        and not (plan.sentences and concept_map.doubts.on_sentences(plan.evidence))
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
    scope, avoided = request.scope(concept_map), set(request.avoided)
    usable = (question for question in scope.for_quizzes() if question.is_usable and question.id not in avoided)
    rejections = Rejections(concept_map)
    return [item for item in usable if _fits(request, scope, concept_map, item) and not rejections.cover(item)]


def _is_taught(evidence: Sequence[Evidence], scope: Scope, concept_map: ConceptMap) -> bool:
    """Whether a class has read all of it by the end of the sections that were asked for."""
    position = concept_map.book.position
    return scope.last is None or all(position.get(item.section, 0) <= scope.last for item in evidence)
