"""A book's terms and facts, with the teacher's decisions on them replayed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from askmap.core.ids import digest
from askmap.core.records import Action, Decision, Evidence, Fact, Sentence, Term
from askmap.core.text import tokens
from askmap.extraction.mentions import TermIndex
from askmap.kg.book_index import BookIndex
from askmap.kg.doubts import Doubts

if TYPE_CHECKING:
    import networkx as nx

TERM_REVISION = "t-"


class Concepts:
    """Records refer to a term by the name that it had when they were saved. `name_now` follows it from there."""

    def __init__(self, index: BookIndex, decisions: Sequence[Decision]) -> None:
        self._index, self._decisions = index, decisions
        self.verdicts: dict[str, Action] = {decision.record.id: decision.action for decision in decisions}
        self.rejected = {id for id, action in self.verdicts.items() if action == "reject"}
        self.every_term = dict(index.terms)
        """By id, with the merged and the rejected."""
        self._ids, self._into = dict(index.term_ids), dict[str, str]()
        self._added: list[Term] = []
        for decision in decisions:
            if decision.term:
                self._replay(decision, decision.term)
        decided = {decision.term.id for decision in decisions if decision.term} | {*self._into, *self._into.values()}
        self._names = {name: self.survivor(id).term for name, id in self._ids.items() if id in decided}
        self._renamed = {name for name, now in self._names.items() if name != now}

    def _replay(self, decision: Decision, term: Term) -> None:
        if decision.action == "add" and term.id not in self.every_term:
            self.every_term[term.id] = term
            self._added.append(term)
        if term.id not in self.every_term:
            return
        if decision.action == "edit":
            edited = {name: getattr(term, name) for name in ("term", "aliases", "forms", "usage", "sense")}
            self.every_term[term.id] = replace(self.every_term[term.id], **edited)
        if decision.action in ("add", "edit"):
            # A later edition may have a term of its own by that name. The two are then one.
            self._merge(term.id, self._ids.setdefault(term.term, term.id))
        elif decision.into in self.every_term:
            self._merge(term.id, decision.into)

    def _merge(self, id: str, into: str) -> None:
        gone, kept = self.survivor(id), self.survivor(into)
        if gone.id != kept.id:
            self._into[gone.id] = kept.id
            aliases = dict.fromkeys((*kept.aliases, gone.spelling, *gone.aliases))
            self.every_term[kept.id] = replace(
                kept,
                aliases=tuple(name for name in aliases if name != kept.spelling),
                forms=tuple(dict.fromkeys((*kept.forms, *gone.forms))),
                centrality=max(kept.centrality, gone.centrality),
            )

    def survivor(self, id: str) -> Term:
        """The term with this id, or the one that it was merged into."""
        while id in self._into:
            id = self._into[id]
        return self.every_term[id]

    def once_named(self, name: str) -> Term | None:
        """The term that has or had this name, though it be rejected."""
        return self.survivor(self._ids[name]) if name in self._ids else None

    def name_now(self, name: str) -> str:
        return self._names.get(name, name)

    def names_now(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.name_now, names)))

    def term_revisions(self, names: Iterable[str]) -> tuple[str, ...]:
        """For those that were renamed or merged, something that stands for what they are called now."""
        ids = {self._ids[name] for name in names if name in self._names}
        pairs = ((self._first_name(id), self.survivor(id).term) for id in ids)
        return tuple(sorted(TERM_REVISION + digest(*pair) for pair in pairs if pair[0] != pair[1]))

    def _first_name(self, id: str) -> str:
        return (self._index.terms.get(id) or next(term for term in self._added if term.id == id)).term

    @cached_property
    def terms(self) -> dict[str, Term]:
        """By name."""
        found = {}
        for term in self._standing:
            meaning = self.definitions[term.term][0].end if term.term in self.definitions else None
            found[term.term] = term if term.definition == meaning else replace(term, definition=meaning)
        return found

    @cached_property
    def _standing(self) -> list[Term]:
        return [term for id, term in self.every_term.items() if id not in self.rejected and id not in self._into]

    def terms_in(self, text: str) -> tuple[str, ...]:
        """The names of the terms that the text mentions."""
        said = set(tokens(text))
        likely = (
            term for term in self._standing if any(tokens(name)[0] in said for name in term.names if tokens(name))
        )
        return tuple(dict.fromkeys(self.every_term[id].term for id, _, _ in TermIndex.of(likely).find(text)))

    @cached_property
    def original_facts(self) -> dict[str, Fact]:
        """The teacher's own and then the book's, by id, before any correction."""
        added = {
            item.fact.id: self._placed(item.fact) for item in self._decisions if item.fact and item.action == "add"
        }
        found = added | self._index.facts
        if self._renamed:
            moved = (f for f in found.values() if f.start in self._renamed or not self._renamed.isdisjoint(f.end_terms))
            found |= {fact.id: self._following(fact) for fact in moved}
        for term in self._added:
            index, name = TermIndex.of([term]), self.name_now(term.term)
            for row in self._index.rows_with(term.spelling):
                for id in self._index.facts_at.get(self._index.sentences[row].text, ()):
                    if name not in (found[id].start, *found[id].end_terms) and any(index.find(found[id].end)):
                        found[id] = replace(found[id], end_terms=(*found[id].end_terms, name))
        return found

    def _placed(self, fact: Fact) -> Fact:
        """A teacher's definition outlasts the section that it was filed under."""
        [evidence], book = fact.evidence, self._index.book
        section = evidence.section if evidence.section in book.section else book.sections[0].id
        return replace(fact, evidence=(replace(evidence, section=section),))

    def _following(self, fact: Fact) -> Fact:
        start = self.name_now(fact.start)
        return replace(fact, start=start, end_terms=tuple(n for n in self.names_now(fact.end_terms) if n != start))

    @cached_property
    def corrected_facts(self) -> dict[str, Fact]:
        """Every fact by id, as the teacher last edited it."""
        originals = self.original_facts
        edits = {item.fact.id: item.fact for item in self._decisions if item.fact and item.action == "edit"}
        return originals | {
            id: replace(self._following(fact), evidence=originals[id].evidence)
            for id, fact in edits.items()
            if fact.revision and id in originals
        }

    @cached_property
    def facts(self) -> dict[str, Fact]:
        """By id, less those that were rejected, or whose term was, or that only linked two terms which are now one."""
        names, gone = {term.term for term in self._standing}, set(self.rejected)
        for fact in self._index.facts.values() if self._into else ():
            for name in fact.end_terms:
                if name in self._names and self._names[name] == self.name_now(fact.start) and fact.ends_at(name):
                    gone.add(fact.id)
        return {id: fact for id, fact in self.corrected_facts.items() if id not in gone and fact.start in names}

    @cached_property
    def definitions(self) -> dict[str, list[Fact]]:
        """Each term's definitions by its name: the teacher's and the glossary's first, and a merged term's last."""
        found = defaultdict(list)
        for fact in self.facts.values():
            if fact.relation == "definition" and not fact.negated:
                found[fact.start].append(fact)
        for name in {self.survivor(id).term for id in self._into} & found.keys():
            found[name].sort(key=lambda fact: self._ids.get(self._index.facts.get(fact.id, fact).start) in self._into)
        return dict(found)

    @cached_property
    def facts_of(self) -> dict[str, list[Fact]]:
        """For a term's name, the facts that start at it or whose end names it."""
        found = defaultdict(list)
        for fact in self.facts.values():
            found[fact.start].append(fact)
            for name in fact.end_terms:
                found[name].append(fact)
        return dict(found)

    @cached_property
    def graph(self) -> nx.MultiDiGraph[str]:
        import networkx as nx

        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        graph.add_nodes_from(self.terms)
        for fact in self.facts.values():
            for end in fact.end_terms:
                if end in self.terms:
                    graph.add_edge(fact.start, end, key=fact.id, relation=fact.relation, negated=fact.negated)
        return graph

    @cached_property
    def sentences(self) -> Sequence[Sentence]:
        """The book's, naming their terms as those are now."""
        if not (self._renamed or self._added):
            return self._index.sentences
        found = list(self._index.sentences)
        for term in self._added:
            for row in mentions(term, self._index):
                found[row] = replace(found[row], terms=(*found[row].terms, term.term))
        for row, item in enumerate(found):
            if not self._names.keys().isdisjoint(item.terms):
                terms, marked, introduces = map(self.names_now, (item.terms, item.marked, item.introduces))
                found[row] = replace(item, terms=terms, marked=marked, introduces=introduces)
        return tuple(found)

    @cached_property
    def own_evidence(self) -> dict[str, list[Evidence]]:
        """A definition that the teacher gave is its own evidence."""
        ids = (item.fact.id for item in self._decisions if item.fact and item.action == "add")
        return {item.text: [item] for id in ids for item in self.original_facts[id].evidence}

    @cached_property
    def doubts(self) -> Doubts:
        return Doubts(self.original_facts, self.corrected_facts, self.verdicts)

    @cached_property
    def changed(self) -> set[str]:
        """The names, ids and sentences on which a decision may bear. What rests on none of them is as it was."""
        starting = (fact.id for fact in self._index.facts.values() if fact.start in self._names) if self._names else ()
        hidden = self.corrected_facts.keys() - self.facts.keys() if self._into else ()
        return {*self._names, *starting, *hidden, *self.verdicts, *self.doubts.grounds}


def mentions(term: Term, index: BookIndex) -> list[int]:
    """The indexes of the sentences that name a term which the book's own list lacks."""
    rows, finder = {row for name in term.names for row in index.rows_with(name)}, TermIndex.of([term])
    return [row for row in sorted(rows) if any(finder.find(index.sentences[row].plain))]
