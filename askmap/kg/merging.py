"""What a map keeps of the one whose place it takes, in a rebuild and in a copy."""

import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from askmap.core.book import Book
from askmap.core.errors import OutputError
from askmap.core.records import Candidate, Decision, Entry, Fact, Objective, Qud
from askmap.core.text import ARTICLES, stem, words
from askmap.kg.concept_map import ConceptMap

Log = tuple[Entry, ...]


def added_candidates(old: Iterable[Candidate], new: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """A question that has passed is never replaced, but a dropped one may pass later."""
    found = {item.question.id: item for item in old}
    for item in new:
        if item.question.id not in found or found[item.question.id].rejected_by:
            found[item.question.id] = item
    return tuple(found.values())


def inherit(built: ConceptMap, old: ConceptMap) -> ConceptMap:
    """A newly built map with the old one's log, and with those of its questions that the book still supports.

    It keeps the teacher's objectives unless it has a new list, and the QUDs of each section that is unchanged.
    """
    objectives = replace(built, stored_objectives=built.stored_objectives or _listed(old)).objectives
    fits = {item.id: item.fits for item in old.stored_objectives}
    decided = built.with_log([*old.log, *_carried_over(old, built)])
    return replace(
        decided,
        candidates=tuple(_supported(old, decided)),
        stored_objectives=tuple(
            replace(item, taught_in=None, fits=fits.get(id, ())) for id, item in objectives.items()
        ),
        quds=tuple(_still_raised(old, built)),
    )


def merge(copied: ConceptMap, old: ConceptMap) -> ConceptMap:
    """A copied map with the decisions and sets of both, and with what else only the old one had."""
    homes = {copied.book.home(qud.raised.section) for qud in copied.quds}
    guided = {section for section in copied.book.section if copied.book.home(section) in homes}
    log = _merged_logs(copied.log, old.log)
    others = [item for item in _supported(old, replace(copied, log=log)) if not item.question.is_anchored_in(guided)]
    candidates = added_candidates(copied.candidates, others)
    added = {item.question.id for item in set(candidates) - set(copied.candidates)}
    fits = {item.id: [fit for fit in item.fits if fit[0] in added] for item in old.stored_objectives}
    objectives = [
        replace(item, fits=tuple(sorted((*item.fits, *fits.get(item.id, ())), key=lambda fit: -fit[1])))
        if fits.get(item.id)
        else item
        for item in copied.stored_objectives
    ]
    return replace(
        copied,
        candidates=candidates,
        log=log,
        stored_objectives=(*objectives, *(() if _listed(copied) else _listed(old))),
        quds=(*copied.quds, *(qud for qud in _still_raised(old, copied) if qud.raised.section not in guided)),
    )


def is_other_book(new: Book, old: Book) -> bool:
    """Two editions, or a part and its whole, share a quarter of their sentences."""
    texts = [{text.rstrip(".") for block in book.blocks for text in block.text.split(". ")} for book in (new, old)]
    return 4 * len(texts[0] & texts[1]) < min(map(len, texts))


def refuse_other_book(new: ConceptMap, old: ConceptMap, name: object) -> None:
    if is_other_book(new.book, old.book):
        raise OutputError(f"{name} is a map of another book, “{old.book.title}”. Choose another name, or use --force.")


def _merged_logs(copied: Log, old: Log) -> Log:
    """Each entry once, by time. Each log keeps its own order, whatever its clock said."""
    only_old, in_copy = [], Counter(copied)
    for entry in old:
        in_copy[entry] -= 1
        if in_copy[entry] < 0:
            only_old.append(entry)
    return tuple(heapq.merge(copied, only_old, key=lambda entry: entry.time))


def _carried_over(old: ConceptMap, built: ConceptMap) -> Iterable[Decision]:
    """A comma is enough to give a fact another id, and must not undo what a teacher decided on it."""

    def wording(text: str) -> tuple[str, ...]:
        return tuple(stem(word) for word in words(text) if word not in ARTICLES)

    def saying(fact: Fact) -> object:
        return fact.start, fact.relation, fact.negated, wording(fact.end), wording(fact.qualifier or "")

    # Those that are undone too, as they may be redone.
    on_facts = [entry for entry in old.log if isinstance(entry, Decision) and entry.fact]
    if not on_facts:
        return
    decided = {decision.record.id for decision in old.decisions}
    new = {
        saying(fact): fact
        for fact in built.derived_facts
        if fact.id not in old.corrected_facts and fact.id not in decided
    }
    twins = {fact.id: new.get(saying(fact)) for fact in old.derived_facts if fact.id not in built.corrected_facts}
    for decision in on_facts:
        if decision.fact and (twin := twins.get(decision.fact.id)):
            yield replace(decision, fact=replace(decision.fact, id=twin.id) if decision.fact.revision else twin)


def _supported(old: ConceptMap, new: ConceptMap) -> Iterable[Candidate]:
    return (item for item in old.candidates if item.rejected_by is None and new.grounds.gives(item.question))


def _listed(concept_map: ConceptMap) -> tuple[Objective, ...]:
    return tuple(item for item in concept_map.stored_objectives if item.origin == "user")


def _still_raised(old: ConceptMap, new: ConceptMap) -> Iterable[Qud]:
    if not old.quds:
        return ()
    changed = {item.section for item in old.sentences if item.evidence not in new.sentence_at}
    changed |= {item.section for item in new.sentences if item.evidence not in old.sentence_at}
    return (item for item in old.quds if old.book.home(item.raised.section) not in changed)
