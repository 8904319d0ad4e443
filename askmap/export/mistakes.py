"""Wrong answers that a learner is likely to give, each with a reply. They are foreseen from the book, not observed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from askmap.core.records import Term
from askmap.core.text import stems
from askmap.export.escaping import one_line
from askmap.export.items import Item
from askmap.kg import ConceptMap

_SETTING_APART = ("comparison", "matching", "forced-choice", "verification")
_RIVALS = 2


class Mistake(NamedTuple):
    answer: str
    reply: str


class Mistakes:
    def __init__(self, concept_map: ConceptMap) -> None:
        self._map = concept_map
        # A reply quotes the meaning, so it must be one that the teacher has not doubted.
        self.meanings = {
            name: one_line(facts[0].end).rstrip(".")
            for name, facts in concept_map.definitions.items()
            if not concept_map.doubts.on_fact(facts[0])
        }

    @cached_property
    def _siblings(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        for question in (question for question in self._map.questions.values() if question.is_usable):
            if question.kind in _SETTING_APART or question.choice_facts:
                names = {self._map.facts[id].start for id in question.all_facts if id in self._map.facts}
                for one, other in permutations(names, 2):
                    found[one].add(other)
        return found

    @cached_property
    def _neighbours(self) -> dict[str | None, set[str]]:
        found: dict[str | None, set[str]] = defaultdict(set)
        for name in self.meanings:
            found[self._home(self._map.terms[name])].add(name)
        return found

    @cached_property
    def _people(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for sentence in sorted(self._map.sentences, key=lambda sentence: -sentence.score):
            if len(sentence.people) == 1 and sentence.claim and not self._map.doubts.on_sentences([sentence.evidence]):
                found[sentence.section].setdefault(one_line(sentence.people[0]), one_line(sentence.claim))
        return found

    def near(self, term: Term) -> list[str]:
        """The defined terms that it could be taken for: its siblings, and those of its section."""
        found = self._siblings[term.term] & self.meanings.keys() | self._neighbours[self._home(term)]
        return sorted(found - {term.term})

    def people(self, item: Item) -> dict[str, str]:
        """Those whom the item's section names, each with what it says of them."""
        return self._people[item.sections[-1].id] if item.sections else {}

    def of(self, item: Item) -> list[Mistake]:
        if found := [*self._of_form(item), *self._of_terms(item), *self._of_people(item)]:
            return found
        if item.form == "open":
            return [Mistake("Only repeats the question’s words.", "That is what I asked. What can you add to it?")]
        return [Mistake("Gives any other answer.", "Not that one. What made you think of it?")]

    def _of_form(self, item: Item) -> Iterator[Mistake]:
        for choice in (choice for choice in item.choices if not choice.is_right):
            yield Mistake(f"“{choice.text}”", choice.feedback or f"Not quite. {item.explanation}".strip())
        if len(item.descriptions) > 1:
            unlike = (pairs for pairs in permutations(item.pairs, 2) if pairs[0][1] != pairs[1][1])
            (one, _), (other, meaning) = max(unlike, key=lambda pairs: len(stems(pairs[0][1]) & stems(pairs[1][1])))
            yield Mistake(f"Swaps “{one}” and “{other}”.", f"“{meaning}” goes with “{other}”. So what fits “{one}”?")
        elif item.kind == "comparison" and len(item.points) == 2:
            yield Mistake("Has the two the wrong way round.", "Both ideas are right, but which goes with which?")
            yield Mistake("Describes only one of them.", "Good. Now, what is different about the other?")
        elif item.kind == "causal-chain":
            yield Mistake("Goes straight from the cause to the result.", "Those are the ends. What happens in between?")
        elif item.kind == "explanation":
            yield Mistake("Says that it is so, but does not explain it.", "Yes, it is so. What accounts for it?")
        elif len(item.points) > 1:
            yield Mistake(f"Stops at “{item.points[0]}”.", "That is part of it. What else does a full answer need?")

    def _of_terms(self, item: Item) -> Iterator[Mistake]:
        terms = (self._map.terms[name] for name in item.terms if name in self._map.terms)
        if item.form == "typed":
            keys = (term for term in terms if item.key.lower() in map(str.lower, term.names))
            for rival in self._rivals(next(keys, None), item):
                yield Mistake(f"“{rival}”", f"The book has that as “{self.meanings[rival]}”. Is that what I asked?")
        elif item.kind == "definition" and item.form == "open":
            for rival in self._rivals(next(terms, None), item):
                yield Mistake(f"“{self.meanings[rival]}”", f"That describes “{rival}”. How is this one different?")

    def _of_people(self, item: Item) -> list[Mistake]:
        """For a key that is a person: others whom the section names."""
        people = self.people(item) if item.form == "typed" else {}
        if item.key not in people:
            return []
        known = stems(item.key) | stems(item.stem)
        return [
            Mistake(f"“{name}”", f"The book says this of {name}: “{claim}” Who else could it be?")
            for name, claim in people.items()
            if known.isdisjoint(stems(name)) and stems(item.key).isdisjoint(stems(claim))
        ][:_RIVALS]

    def _rivals(self, term: Term | None, item: Item) -> list[str]:
        """Siblings from the checked questions; else the section's terms that read like it, or are taught with it."""
        if term is None:
            return []
        own, meaning = stems(term.spelling), stems(self.meanings.get(term.term, ""))
        names = {name.lower() for name in (*term.names, *item.answers)}

        def likeness(name: str) -> int:
            return 2 * len(own & stems(name)) + len(meaning & stems(self.meanings[name]))

        def is_apart(name: str) -> bool:
            # A synonym, a kind or a parent would not be plainly wrong.
            other, said = stems(name), stems(self.meanings[name])
            return not (own <= other | said or other <= own | meaning | stems(item.stem) or said == meaning)

        near = set(filter(is_apart, self._neighbours[self._home(term)]))
        found = (
            self._siblings[term.term] & self.meanings.keys()
            or {name for name in near if likeness(name) > 1}
            or {name for name in near if self._map.terms[name].section == term.section}
        )
        others = (name for name in found if names.isdisjoint(map(str.lower, self._map.terms[name].names)))
        return sorted(others, key=lambda name: (-likeness(name), name))[:_RIVALS]

    def _home(self, term: Term) -> str | None:
        return self._map.book.home(term.section) if term.section else None
