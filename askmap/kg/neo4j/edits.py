"""Turn the differences between a map and its graph into the decisions that a teacher meant."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from askmap.core.errors import MapError, RequestError
from askmap.core.records import Decision, Fact, Question
from askmap.kg.concept_edits import Saying, corrected, saying
from askmap.kg.concept_map import ConceptMap
from askmap.kg.neo4j.layout import FACT_TYPES, Properties, end_term, key_of, seal
from askmap.kg.neo4j.shown import Shown, ShownFact
from askmap.kg.question_edits import edit_question

_RELATIONS = {type: relation for relation, type in FACT_TYPES.items()}


@dataclass(frozen=True)
class Edits:
    """`map` has the `decisions` in its log. `facts` has, by id, the relationship that stands for each fact.

    `touched` are the keys of the nodes that were edited, and `strays` the relationships that are no fact of the book.
    """

    map: ConceptMap
    decisions: list[Decision]
    facts: dict[str, ShownFact]
    touched: set[str]
    strays: list[ShownFact]


def find_edits(published: ConceptMap, shown: Shown, name: str, known: Collection[str]) -> Edits:
    """`known` are the element ids of the strays that the last write saw."""
    finder = _Finder(published, shown, name, known)
    # Which came first is unknown. A question that was edited must not count as vouched for against a later correction.
    decisions = [*finder.on_questions(), *finder.on_terms(), *finder.on_facts()]
    return Edits(published.with_log(decisions), decisions, finder.facts, finder.touched, finder.strays)


class _Finder:
    def __init__(self, published: ConceptMap, shown: Shown, name: str, known: Collection[str]) -> None:
        self._map, self._shown, self._name = published, shown, name
        self._terms = {key_of(name, "Term", term.id): term for term in published.terms.values()}
        self._deleted = {term.term for key, term in self._terms.items() if key not in shown.terms}
        self._redefined: dict[str, object] = {}
        self.touched: set[str] = set()
        self.facts: dict[str, ShownFact] = {}
        self.strays: list[ShownFact] = []
        self._pair_facts(known)

    def _pair_facts(self, known: Collection[str]) -> None:
        for link in (link for link in self._shown.facts if link.start in self._terms):
            id = link.properties.get("id")
            if not isinstance(id, str) or id not in self._map.facts:
                self.strays.append(link)
            elif self.facts.setdefault(id, link) is not link:
                raise self._unclear(f"two relationships have the id {id}", "Delete one of them.")
        # Cypher cannot change a relationship's type or end, so a teacher deletes it and draws another.
        missing = defaultdict(list)
        for fact in (fact for fact in self._map.facts.values() if fact.id not in self.facts):
            missing[fact.start].append(fact)
        for link in [link for link in self.strays if link.is_inside and link.element not in known]:
            like = [
                fact
                for fact in missing[self._terms[link.start].term]
                if fact.id not in self.facts and (_RELATIONS[link.type] == fact.relation or self._ends_as(link, fact))
            ]
            if len(like) == 1 and "id" not in link.properties:
                kept = {"end": like[0].end, "negated": like[0].negated, "qualifier": like[0].qualifier}
                self.facts[like[0].id] = replace(link, properties=kept | link.properties)
                self.strays.remove(link)

    def _ends_as(self, link: ShownFact, fact: Fact) -> bool:
        return link.target in (fact.end, end_term(fact, self._map) or fact.end)

    def on_terms(self) -> Iterator[Decision]:
        for key, term in self._terms.items():
            now = self._shown.terms.get(key)
            if now is None:
                self.touched.add(key)
                yield Decision.on(term, "reject")
            elif now["name"] != term.term:
                raise self._unclear(f"the term {term.id} was renamed", f"Set its name back to {term.term!r}.")
            elif now["definition"] != term.definition:
                if term.definition is None:
                    raise self._unclear(
                        f"the term {term.term!r} was given a definition, where the book has none to correct",
                        "Remove it, and give it to `askmap build` with --terms.",
                    )
                self._redefined[self._map.definitions[term.term][0].id] = now["definition"]
                self.touched.add(key)

    def on_facts(self) -> Iterator[Decision]:
        for fact in self._map.facts.values():
            link, meaning = self.facts.get(fact.id), self._redefined.get(fact.id)
            if link is None and _is_text(meaning):
                yield Decision.on(corrected(self._map, fact.id, saying(replace(fact, end=str(meaning)))), "edit")
            elif link is None or (meaning is None and fact.id in self._redefined):
                # A fact that went with a deleted term was not itself judged.
                if link or not (fact.start in self._deleted or end_term(fact, self._map) in self._deleted):
                    yield Decision.on(fact, "reject")
            elif (said := self._saying(link, fact)) != saying(fact):
                self.touched.add(link.end)
                yield Decision.on(corrected(self._map, fact.id, said), "edit")

    def _saying(self, link: ShownFact, fact: Fact) -> Saying:
        """A new end may be given on the relationship, on the node that it leads to, or as a term's definition."""
        ends = [link.properties.get("end"), self._redefined.get(fact.id, fact.end)]
        ends += [] if self._ends_as(link, fact) else [link.target]
        end = next((end for end in ends if end != fact.end), fact.end)
        negated, qualifier = link.properties.get("negated", False), link.properties.get("qualifier")
        if not ((end == fact.end or _is_text(end)) and isinstance(negated, bool) and isinstance(qualifier, str | None)):
            raise self._unclear(
                f"the fact {fact.id} of {fact.start!r} is malformed",
                "Make its `end` some text, `negated` true or false, and `qualifier` text or null; or delete it.",
            )
        return self._terms[link.start].term, _RELATIONS[link.type], str(end), negated, qualifier

    def on_questions(self) -> Iterator[Decision]:
        for question in (question for question in self._map.questions.values() if question.status != "rejected"):
            key = key_of(self._name, "Question", question.id)
            now = self._shown.questions.get(key)
            try:
                decision = _on_question(question, now) if now else Decision.on(question, "reject")
            except RequestError as error:
                raise self._unclear(f"the question {question.id} is malformed", str(error)) from None
            if decision:
                self.touched.add(key)
                yield decision

    def _unclear(self, cause: str, remedy: str) -> MapError:
        return MapError(f"askmap cannot follow an edit to the map {self._name!r} in Neo4j: {cause}. {remedy}")


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _on_question(question: Question, now: Properties) -> Decision | None:
    """Whether it was edited is told by its seal, as a later release may show a question otherwise."""
    if now["seal"] == seal(now):
        return None
    status, lists = str(now["status"]).lower(), [now["choices"] or [], now["hints"] or []]
    if status == "rejected":
        return Decision.on(question, "reject")
    texts = [now["question"], now["answer"], now["explanation"] or ""]
    if not all(isinstance(items, list) and all(isinstance(item, str) for item in items) for items in (texts, *lists)):
        raise RequestError("Make its `question`, `answer` and `explanation` text, and its `choices` and `hints` lists.")
    (text, answer, explanation), (choices, hints) = texts, map(tuple, lists)
    new = edit_question(
        question, text, None if answer == question.answer else answer, None if choices == question.choices else choices
    )
    new = replace(new, hints=hints) if hints != question.hints else new
    new = replace(new, explanation=explanation) if explanation != question.explanation else new
    if new != question:
        return Decision.on(new, "edit")
    if status not in (question.status, "accepted"):
        raise RequestError(f"Set its status to 'accepted' or 'rejected', or back to {question.status!r}.")
    is_vouched_for = question.stale and now["stale"] is False
    return Decision.on(question, "accept") if status != question.status or is_vouched_for else None
