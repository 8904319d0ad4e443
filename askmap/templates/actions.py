"""What a term does, or what happens in it, as a choice: "It lowers blood glucose"."""

import re
from dataclasses import dataclass

from askmap.core.records import Fact, Term
from askmap.core.text import capitalise
from askmap.extraction.classes import CONCRETE, class_of
from askmap.templates.assertions import assertion_of
from askmap.templates.definitions import is_shorthand, named
from askmap.templates.realise import Predicate, read_participle, read_predicate

_NOUN = r"(?:[\w’'-]+,? ){1,7}?"
_RELATIVE = re.compile(rf"{_NOUN}(?:that|which|who) (.+)")
_PARTICIPLE = re.compile(
    rf"{_NOUN}((?:involved in|used (?:to|for|in)|responsible for|designed to|intended to|aimed at"
    r"|associated with|characterized by) .+)"
)
_GERUND = re.compile(
    r"(?:an?|the) (?:(?!\w+ing )[\w-]+ ){1,4}(?<! of )(?<! for )(?<! in )(?<! by )(\w+ing (?:the|an?|on) .+)"
)
_EVENT = re.compile(rf"(?:{_NOUN}(?:(?:in|by|during|through) which|whereby|where|wherein)|(?:occurs )?when) (.+)")
_OWN = re.compile(r"\b(it|its|they|their|them|itself|themselves)\b")
_DOING = ("function", "produce", "convert")
_NOT_DOING = re.compile(
    r"(have|occur|result|include|lie|extend|contain|lack|belong"
    r"|be(?! (involved|used|responsible|designed|intended|aimed|assoc|char)))\b"
)


@dataclass(frozen=True)
class Action:
    """A predicate of the term, or else the clause that says what happens in it."""

    fact: Fact
    predicate: Predicate | None = None
    event: str = ""

    def is_like(self, other: Action) -> bool:
        """Whether the two can stand in one list of choices."""
        return (self.predicate and self.predicate.past) == (other.predicate and other.predicate.past)

    def as_choice(self, term: Term) -> str | None:
        """Said of the term that is asked about, whose number may not be its owner's."""
        if self.predicate is None:
            return capitalise(f"{self.event}.")
        predicate, plural = self.predicate, term.usage.plural
        if predicate.plural not in (None, plural) and (predicate.has_second_verb or _OWN.search(predicate.rest)):
            return None
        return f"{'They' if plural else 'It'} {predicate.stated(plural=plural)}."


def action_in(fact: Fact, term: Term) -> Action | None:
    if fact.relation != "definition":
        assertion = assertion_of(fact, term) if fact.relation in _DOING and not fact.qualifier else None
        is_doing = assertion and not assertion.denied and assertion.predicate.lemma != "be"
        return Action(fact, assertion.predicate) if assertion and is_doing else None
    meaning = fact.wording.object or fact.end
    if is_shorthand(fact):
        return None
    if (event := _EVENT.fullmatch(meaning)) and class_of(fact.wording.genus) not in CONCRETE:
        return Action(fact, event=event[1])
    predicate = read_predicate(fact.wording.trait) if fact.wording.trait else None
    if not predicate and (match := _PARTICIPLE.fullmatch(meaning)) and not _RELATIVE.match(meaning):
        predicate = read_predicate(f"{term.usage.copula} {match[1]}")
    if not predicate and (match := _GERUND.fullmatch(meaning)):
        predicate = read_participle(match[1], past=term.usage.past)
    if not predicate and (match := re.fullmatch(r"the (?:scientific |systematic )?study of (.+)", meaning)):
        predicate = read_predicate(f"studies {match[1]}")
    if (
        not predicate
        and re.match(r"(?:\w+ly )?\w{2,}(?<!th)ing (?!of |in which |that )", meaning)
        and not fact.wording.genus
    ):
        predicate = read_predicate(f"involves {meaning}")
    if predicate is None or _NOT_DOING.match(predicate.lemma + predicate.rest):
        return None
    return Action(fact, predicate)


def ask_action(term: Term, definition: Fact, action: Action) -> str:
    if action.predicate is None:
        during = "during" if class_of(definition.wording.genus) == "stage" else "in"
        return f"What {'happened' if term.usage.past else 'happens'} {during} {named(term)}?"
    if class_of(definition.wording.genus) in ("structure", "substance", "device"):
        return f"What is the role of {named(term)}?"
    return f"Which statement best describes {named(term)}?"
