"""The graph that shows a map: its nodes, the links between them, and its facts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from askmap.core.ids import digest
from askmap.core.records import Evidence, Fact, Relation
from askmap.core.text import tokens
from askmap.kg.concept_map import ConceptMap

Label = Literal["Book", "Section", "Sentence", "Term", "Phrase", "Objective", "Question", "QuestionSet", "Qud"]
LinkType = Literal[
    "IN", "MENTIONS", "INTRODUCED_IN", "LISTED_IN", "TAUGHT_IN", "ASKS_ABOUT", "EVIDENCE", "SERVES", "INCLUDES",
    "RAISED_BY", "ANSWERED_BY",
]  # fmt: skip
FACT_TYPES: dict[Relation, str] = {relation: relation.upper().replace("-", "_") for relation in get_args(Relation)}
Properties = dict[str, Any]
SEALED = ("question", "answer", "choices", "hints", "explanation", "status", "stale")
"""The properties of a question that a teacher may edit."""
PROPERTIES = (
    *SEALED, "seal", "key", "digest", "map", "id", "title", "licence", "number", "position", "name", "aliases",
    "definition", "origin", "score", "centrality", "text", "role", "kind", "facts", "explicit",
)  # fmt: skip
"""All that askmap gives to a node. Any other is somebody else's."""


def key_of(map_name: str, label: str, id: str) -> str:
    """Unique in the database, where an id is unique only in its map."""
    return digest(map_name, label, id, length=24)


def seal(question: Properties) -> str:
    return digest([question[name] for name in SEALED])


def sentence_id(evidence: Evidence) -> str:
    return "s-" + digest(evidence.section, evidence.text)


def end_term(fact: Fact, concept_map: ConceptMap) -> str | None:
    """The key term that is the fact's whole end. "A drop in blood volume" only mentions one."""
    bare = tokens(re.sub(r"^(an?|the) ", "", fact.end, flags=re.I))
    terms = (concept_map.terms[name] for name in fact.end_terms if name in concept_map.terms)
    return next((term.term for term in terms if bare in map(tokens, (term.term, *term.names))), None)


@dataclass
class Node:
    """`links` are its outgoing relationships, other than facts: by type and the other node's key, their properties."""

    label: Label
    properties: Properties
    links: dict[tuple[LinkType, str], Properties] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        return digest(self.properties, self.links)


@dataclass(frozen=True)
class FactLink:
    """`start` and `end` are keys of nodes."""

    type: str
    start: str
    end: str
    properties: Properties


class Layout:
    """`nodes` are by key, and `facts` by id. What a teacher has rejected is left out."""

    def __init__(self, concept_map: ConceptMap, name: str) -> None:
        self._map, self._name = concept_map, name
        self.nodes: dict[str, Node] = {}
        self._keys: dict[tuple[Label, str], str] = {}
        self._add_sections()
        self._add_terms()
        self._add_sentences()
        self.facts = {fact.id: self._fact(fact) for fact in concept_map.facts.values()}
        self._add_questions()
        self._add_objectives()
        self._add_quds()

    def _add(self, label: Label, id: str, **properties: Any) -> Node:
        key = self._keys[label, id] = key_of(self._name, label, id)
        return self.nodes.setdefault(key, Node(label, {"map": self._name, "id": id, **properties}))

    def _link(self, node: Node, type: LinkType, label: Label, ids: Iterable[str | None], **properties: Any) -> None:
        """To those that exist: a stale question has lost some."""
        for id in ids:
            if key := self._keys.get((label, id or "")):
                node.links[type, key] = properties

    def _term_ids(self, names: Iterable[str]) -> Iterator[str]:
        return (self._map.terms[name].id for name in names if name in self._map.terms)

    def _add_sections(self) -> None:
        book = self._map.book
        self._add("Book", "book", title=book.title, licence=book.licence)
        for position, section in enumerate(book.sections):
            node = self._add("Section", section.id, title=section.title, number=section.number, position=position)
            self._link(node, "IN", "Section" if section.parent else "Book", [section.parent or "book"])

    def _add_terms(self) -> None:
        for term in self._map.terms.values():
            fields = _fields(term, "aliases", "definition", "origin", "score", "centrality")
            self._link(self._add("Term", term.id, name=term.term, **fields), "INTRODUCED_IN", "Section", [term.section])

    def _add_sentence(self, evidence: Evidence, role: str, score: float | None, terms: Iterable[str]) -> None:
        node = self._add("Sentence", sentence_id(evidence), text=evidence.text, role=role, score=score)
        self._link(node, "IN", "Section", [evidence.section])
        self._link(node, "MENTIONS", "Term", self._term_ids(terms))

    def _add_sentences(self) -> None:
        for sentence in self._map.sentences:
            self._add_sentence(sentence.evidence, sentence.role, sentence.score, sentence.terms)
        for fact in self._map.corrected_facts.values():
            for evidence in (item for item in fact.evidence if item not in self._map.sentence_at):
                self._add_sentence(evidence, "glossary", None, [fact.start, *fact.end_terms])

    def _fact(self, fact: Fact) -> FactLink:
        if name := end_term(fact, self._map):
            end = self._keys["Term", self._map.terms[name].id]
        else:
            phrase = self._add("Phrase", id := "p-" + digest(fact.end), text=fact.end)
            self._link(phrase, "MENTIONS", "Term", self._term_ids(fact.end_terms))
            end = self._keys["Phrase", id]
        properties = _fields(fact, "id", "end", "negated", "qualifier", "sign", "filtered_by") | {
            "map": self._name,
            "corrected": bool(fact.revision),
            "evidence": [item.text for item in fact.evidence],
            "sentences": [sentence_id(item) for item in fact.evidence],
        }
        return FactLink(FACT_TYPES[fact.relation], self._keys["Term", self._map.terms[fact.start].id], end, properties)

    def _add_questions(self) -> None:
        for question in self._map.questions.values():
            if question.status != "rejected":
                fields = _fields(question, *SEALED, "kind", "facts", "score")
                node = self._add("Question", question.id, **fields, seal=seal(fields))
                self._link(node, "ASKS_ABOUT", "Term", self._term_ids(question.terms))
                self._link(node, "EVIDENCE", "Sentence", map(sentence_id, question.evidence))
        for saved in self._map.sets.values():
            node = self._add("QuestionSet", saved.name, name=saved.name)
            for position, question in enumerate(saved.questions):
                self._link(node, "INCLUDES", "Question", [question.id], position=position)

    def _add_objectives(self) -> None:
        for objective in self._map.objectives.values():
            node = self._add("Objective", objective.id, text=objective.text, origin=objective.origin)
            self._link(node, "LISTED_IN", "Section", [objective.section])
            self._link(node, "TAUGHT_IN", "Section", objective.taught_in or ())
            for id, fit in objective.fits:
                if key := self._keys.get(("Question", id)):
                    self._link(self.nodes[key], "SERVES", "Objective", [objective.id], fit=fit)

    def _add_quds(self) -> None:
        quds = [qud for qud in self._map.quds if qud.is_discussed]
        nodes = [self._add("Qud", qud.id, question=qud.question, explicit=qud.explicit) for qud in quds]
        for qud, node in zip(quds, nodes, strict=True):
            self._link(node, "IN", "Qud", [qud.parent])
            self._link(node, "RAISED_BY", "Sentence", [sentence_id(qud.raised)])
            self._link(node, "ANSWERED_BY", "Sentence", map(sentence_id, qud.answered))


def _fields(record: object, *names: str) -> Properties:
    """As Neo4j gives them back."""
    values = (getattr(record, name) for name in names)
    return {name: list(value) if isinstance(value, tuple) else value for name, value in zip(names, values, strict=True)}
