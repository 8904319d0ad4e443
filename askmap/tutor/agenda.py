"""Which questions to practise, and in what order."""

from collections import Counter
from collections.abc import Sequence

from askmap.core.records import DEEP_KINDS, Question
from askmap.core.text import stems
from askmap.kg import ConceptMap

_LOOKED_AT = 8
_SAME_KIND, _SAME_SECTION, _SAME_THING = 0.1, 0.02, 1.0


def choose(concept_map: ConceptMap, questions: Sequence[Question], n: int) -> list[Question]:
    """The best, the teacher's first, spread over kinds and sections, and no two on one thing where others are left."""
    if len(questions) <= n:
        return list(questions)
    # A whole book has far more good questions than a session needs.
    pool = sorted(questions, key=lambda question: (-_worth(question), question.id))[: _LOOKED_AT * n]
    marks = {
        question.id: [
            (_SAME_KIND, question.kind),
            (_SAME_SECTION, concept_map.book.home(question.evidence[0].section)),
            *((_SAME_THING, thing) for thing in (*question.facts, *question.topics)),
        ]
        for question in pool
    }
    taken: Counter[str] = Counter()
    chosen: list[Question] = []
    while len(chosen) < n:
        best = max(pool, key=lambda each: _worth(each) - sum(cost * taken[mark] for cost, mark in marks[each.id]))
        pool.remove(best)
        chosen.append(best)
        taken.update(mark for _, mark in marks[best.id])
    return chosen


def _worth(question: Question) -> float:
    return question.score + (question.status != "new") + (question.source == "teacher")


def in_teaching_order(concept_map: ConceptMap, questions: Sequence[Question]) -> list[Question]:
    """The book's order, but a question on what a term means comes before those that use the term."""
    book = concept_map.book

    def place(question: Question) -> tuple[int, bool, int]:
        sections = [item.section for item in question.evidence]
        return max(map(book.taught_at, sections)), question.kind in DEEP_KINDS, book.position.get(sections[0], 0)

    ordered = sorted(questions, key=place)
    teaching: dict[str, list[Question]] = {}
    for question in ordered:
        for name in _teaches(concept_map, question):
            teaching.setdefault(name, []).append(question)
    seen, done = set[str](), list[Question]()
    # Depth first, with a stack: a set may be a whole book. In a circle of definitions, the book's order decides.
    stack = [(question, False) for question in reversed(ordered)]
    while stack:
        question, is_ready = stack.pop()
        if is_ready:
            done.append(question)
        elif question.id not in seen:
            seen.add(question.id)
            needs = [other for name in _uses(concept_map, question) for other in teaching.get(name, ())]
            stack += [(question, True), *((other, False) for other in sorted(needs, key=place, reverse=True))]
    return done


def _teaches(concept_map: ConceptMap, question: Question) -> set[str]:
    if question.kind in DEEP_KINDS:
        return set()
    facts = (concept_map.facts[id] for id in question.facts if id in concept_map.facts)
    defined = {fact.start for fact in facts if fact.relation == "definition"}
    return defined | {name for name in question.terms if stems(name) == stems(question.answer)}


def _uses(concept_map: ConceptMap, question: Question) -> list[str]:
    facts = (concept_map.facts[id] for id in question.facts if id in concept_map.facts)
    sentences = filter(None, map(concept_map.sentence_at.get, question.evidence))
    names = {*question.terms, *(name for fact in facts for name in fact.end_terms)}
    return sorted(names.union(*(sentence.terms for sentence in sentences)) - _teaches(concept_map, question))
