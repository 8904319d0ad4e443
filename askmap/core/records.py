"""What askmap derives from a book, and what a teacher decides about it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from askmap.core.book import Role
from askmap.core.text import stem_list

Origin = Literal["user", "glossary", "marked", "found"]
Relation = Literal[
    "definition", "is-a", "same-as", "example", "has-part", "contain", "lack", "has-property", "possibility",
    "has-consequence", "enable", "require", "produce", "convert", "implies", "function", "purpose", "manner",
    "combine", "connect", "reciprocal", "contrast", "not", "location", "direction", "extent", "before", "after",
    "during", "follow",
]  # fmt: skip
Sign = Literal["raises", "lowers"]
Extractor = Literal["definition", "is-a", "adjective", "preposition", "predicate", "nominal"]
FactFilter = Literal["repetition", "adjective", "nominal", "likelihood-ratio"]
Kind = Literal[
    "definition", "prompt", "hint", "cloze", "short-answer", "multiple-choice", "matching", "verification",
    "forced-choice", "explanation", "causal-chain", "comparison", "guiding",
]  # fmt: skip
GuidingRole = Literal["arouse-interest", "frame-purpose", "organize-discourse", "establish-claim", "provoke-thought"]
DEEP_KINDS: tuple[Kind, ...] = ("explanation", "causal-chain", "comparison")
Source = Literal["template", "rewritten", "neural", "teacher"]
Status = Literal["new", "accepted", "edited", "rejected"]
Action = Literal["accept", "reject", "edit", "add", "merge"]
PhraseRole = Literal["term", "subject", "object", "quantity", "reason", "purpose", "means"]


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence as it stands in the book, and its section's id. `place` is such as "p. 12", "slide 3" or "4:05"."""

    section: str
    text: str
    # A new edition moves a sentence to another page, and it is still the same sentence.
    place: str | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Usage:
    """How the book uses a term. `phrase` is the term with its article, or None where the book leaves doubt."""

    phrase: str | None = None
    word_class: Literal["noun", "adjective", "verb"] = "noun"
    plural: bool = False
    past: bool = False

    @property
    def copula(self) -> str:
        return (("is", "are"), ("was", "were"))[self.past][self.plural]


@dataclass(frozen=True, slots=True)
class Term:
    """A key term. `forms` are the inflections that the book uses; `section` is where it is introduced.

    A word's later senses each have a `sense`, which follows the word in `term`: "nucleus (organelle)".
    """

    id: str
    term: str
    aliases: tuple[str, ...] = ()
    definition: str | None = None
    origin: Origin = "found"
    score: float = 0.0
    centrality: float = 0.0
    forms: tuple[str, ...] = ()
    section: str | None = None
    usage: Usage = Usage()
    sense: str | None = None

    @property
    def spelling(self) -> str:
        return self.term.removesuffix(f" ({self.sense})")

    @property
    def names(self) -> tuple[str, ...]:
        return (self.spelling, *self.aliases, *self.forms)

    @property
    def is_name(self) -> bool:
        """Whether it is a proper name, such as the Stamp Act, rather than a technical term."""
        words = self.spelling.split()
        return words[0][0].isupper() and words[-1][0].isupper() and not self.spelling.isupper()


@dataclass(frozen=True, slots=True)
class Wording:
    """The book's own words for a fact, cut where a template needs them.

    "Insulin lowers blood glucose" has the subject "insulin", the auxiliary "does", the verb "lower", the
    finite form "lowers" and the object "blood glucose". For a definition, `object` is the meaning as a
    phrase that can follow "is" (empty if it cannot), `genus` its head noun, and `kind` and `trait` its
    halves where it has them: "hormone" and "lowers blood glucose".
    """

    subject: str = ""
    auxiliary: str = ""
    verb: str = ""
    finite: str = ""
    object: str = ""
    genus: str = ""
    kind: str = ""
    trait: str = ""


NO_WORDING = Wording()
APPLIED_FILTERS: tuple[FactFilter, ...] = ("repetition", "adjective", "nominal")


@dataclass(frozen=True, slots=True)
class Fact:
    """A triple that the book asserts. `end_terms` are the key terms that its end names.

    One that a teacher has corrected keeps its id, and has a `revision` that stands for what it says now.
    """

    id: str
    start: str
    relation: Relation
    end: str
    negated: bool
    qualifier: str | None
    evidence: tuple[Evidence, ...]
    role: Role = "body"
    end_terms: tuple[str, ...] = ()
    wording: Wording = NO_WORDING
    sign: Sign | None = None
    extractor: Extractor = "definition"
    fails: tuple[FactFilter, ...] = ()
    revision: str = ""

    def ends_at(self, name: str) -> bool:
        """Whether its end is little more than this one of its `end_terms`. "A drop in blood volume" is more."""
        extra = len(self.end.split()) - len(name.split())
        return extra <= 1 and stem_list(self.end)[-1:] == stem_list(name.partition(" (")[0])[-1:]

    @property
    def filtered_by(self) -> FactFilter | None:
        """The first filter that keeps this fact out of questions."""
        return next((name for name in self.fails if name in APPLIED_FILTERS), None) if self.fails else None


@dataclass(frozen=True, slots=True)
class FactPath:
    """Facts that lead from one term to another. Each shares a term with the next."""

    facts: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words of a sentence that could be the answer to a question."""

    text: str
    role: PhraseRole


@dataclass(frozen=True, slots=True)
class Link:
    """A cause and its effect, in a sentence's words. `verb` is as printed, and `condition` limits the link.

    An empty `cause` is the "which" or "this" that stands for the effect of the link before.
    """

    cause: str
    verb: str
    effect: str
    sign: Sign | None = None
    condition: str = ""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of running text or of a summary.

    `section` is its numbered section and `subsection` the innermost one. `text` is as printed; `plain` lacks
    the citations; `claim` also lacks openers such as "However", and is None unless it asserts something;
    `statement` is the claim if it stands alone. `people` are those whom it names in full.
    Of its `terms`, `marked` are in bold, and `introduces` those of them that it explains.
    """

    section: str
    subsection: str
    block: int
    text: str
    plain: str
    role: Role = "body"
    score: float = 0.0
    statement: str | None = None
    terms: tuple[str, ...] = ()
    marked: tuple[str, ...] = ()
    introduces: tuple[str, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    claim: str | None = None
    links: tuple[Link, ...] = ()
    people: tuple[str, ...] = ()
    place: str | None = None

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.subsection, self.text, self.place)


@dataclass(frozen=True, slots=True)
class Question:
    """A question with its key. `feedback` has a line for each choice.

    `choice_facts` and `choice_evidence` show its distractors to be wrong. Two questions that share one of
    their `topics` ask the same thing. `typed` says that a platform can mark the key, as a term or a number.
    `revisions` are those of the corrected facts and the renamed or merged terms that it was written from.
    A guiding question has a `role`, follows its `anchor`, and has the `keywords` of its answer.
    """

    id: str
    kind: Kind
    question: str
    answer: str
    accepted_answers: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()
    hints: tuple[str, ...] = ()
    explanation: str = ""
    evidence: tuple[Evidence, ...] = ()
    facts: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    objective: str | None = None
    category: str = "concept completion"
    source: Source = "template"
    score: float = 0.0
    status: Status = "new"
    stale: bool = False
    choice_facts: tuple[str, ...] = ()
    choice_evidence: tuple[Evidence, ...] = ()
    feedback: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    typed: bool = False
    role: GuidingRole | None = None
    anchor: Evidence | None = None
    keywords: tuple[str, ...] = ()
    revisions: tuple[str, ...] = ()

    @property
    def all_facts(self) -> tuple[str, ...]:
        return (*self.facts, *self.choice_facts)

    def touches(self, fact: Fact) -> bool:
        """Whether it rests on the fact, or on a sentence that states it."""
        return fact.id in self.all_facts or not set(self.evidence).isdisjoint(fact.evidence)

    def is_anchored_in(self, sections: Collection[str]) -> bool:
        return self.anchor is not None and self.anchor.section in sections

    @property
    def is_usable(self) -> bool:
        """A stale question's key may no longer be right, so it waits for the teacher, like a rejected one."""
        return self.status != "rejected" and not self.stale

    @property
    def auto_graded(self) -> bool:
        return bool(self.typed or self.choices or self.pairs) or self.kind in ("verification", "cloze")


@dataclass(frozen=True, slots=True)
class Candidate:
    """A written question, and the name of the check that dropped it, if one did."""

    question: Question
    rejected_by: str | None = None


@dataclass(frozen=True, slots=True)
class Objective:
    """What a student should be able to do. The book's has the `section` that lists it.

    `taught_in` has the sections that teach it, and is None until `ask` has looked. `fits` has the id of each
    question that serves it, with the chance that it does, the best first.
    """

    id: str
    text: str
    origin: Literal["book", "user"] = "user"
    section: str | None = None
    taught_in: tuple[str, ...] | None = None
    fits: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True, slots=True)
class Qud:
    """A question under discussion. One that no sentence answers stays a potential question, unless the author asks it.

    `rank` is its place among the questions that its sentence raises.
    """

    id: str
    parent: str | None
    question: str
    raised: Evidence
    answered: tuple[Evidence, ...] = ()
    explicit: bool = False
    rank: int = 1

    @property
    def is_discussed(self) -> bool:
        return self.explicit or bool(self.answered)


def now() -> str:
    """The time of an entry in the log. Two logs are merged by it, and the entries of one step share it."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True, slots=True)
class Decision:
    """A teacher's action, with a snapshot of its one record as it was afterwards.

    A term is merged `into` the term with that id, then called `into_name`.
    `given` says that the book still had a question's evidence.
    """

    action: Action
    time: str
    question: Question | None = None
    fact: Fact | None = None
    term: Term | None = None
    into: str | None = None
    into_name: str = ""
    given: bool = False

    @classmethod
    def on(cls, record: Question | Fact | Term, action: Action) -> Decision:
        time = now()
        if isinstance(record, Question):
            return cls(action, time, question=record)
        return cls(action, time, fact=record) if isinstance(record, Fact) else cls(action, time, term=record)

    @property
    def record(self) -> Question | Fact | Term:
        record = self.question or self.fact or self.term
        assert record
        return record

    @property
    def summary(self) -> str:
        record = self.record
        if isinstance(record, Fact):
            return f"{record.start} {record.relation} {record.end}"
        return record.question if isinstance(record, Question) else record.term


@dataclass(frozen=True, slots=True)
class DecisionState:
    """A line of the log. It is stale if the book no longer gives the record with this id."""

    id: str
    action: Action
    time: str
    summary: str
    stale: bool


@dataclass(frozen=True, slots=True)
class QuestionSet:
    """A named selection. A later set of the same name takes its place.

    `spares` are the ids of questions that may replace a rejected one, and `request` a digest of what was asked for.
    It is `arranged` once a teacher has picked or ordered its questions.
    """

    name: str
    time: str
    questions: tuple[Question, ...]
    spares: tuple[str, ...] = ()
    request: str = ""
    arranged: bool = False
    deleted: bool = False


@dataclass(frozen=True, slots=True)
class SetSummary:
    """A named set, with the number of questions that an export of it would have."""

    name: str
    questions: int
    time: str


@dataclass(frozen=True, slots=True)
class Undo:
    """Takes back the entries of the log whose time is `step`, or with `redo` restores them."""

    time: str
    step: str
    redo: bool = False


Entry = Decision | QuestionSet | Undo
