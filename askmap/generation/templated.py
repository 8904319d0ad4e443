"""Word the plans that rest on facts and sentences of the running text."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from askmap.core.records import Fact, Kind, Term
from askmap.generation.drafts import Claim, Draft, new_question, other_forms, uncapitalise_term
from askmap.generation.passages import Passages
from askmap.kg import ConceptMap
from askmap.planner import Plan
from askmap.planner.entropy import LogEntropy
from askmap.planner.keys import named
from askmap.templates import pairs
from askmap.templates.assertions import Assertion, assertion_of
from askmap.templates.cloze import blank_out
from askmap.templates.definitions import is_nameable
from askmap.templates.hints import ask_end, ask_events

# The object that a prompt may ask for: a short noun phrase that ends the assertion.
_OBJECT = re.compile(r"(?P<kept>(?: \w+ed| made)?(?: (?:by|of|from|into|in|on|to))?) (?P<key>(?:[\w-]+ ){0,4}[\w-]+)")
_VERIFIED_WORDS = 8


class TemplateWriter:
    def __init__(self, concept_map: ConceptMap, passages: Passages) -> None:
        self._map, self._passages = concept_map, passages
        self._by_kind: dict[Kind, Callable[[Plan], Draft | None]] = {
            "hint": self._hint,
            "prompt": self._prompt,
            "verification": self._verification,
            "forced-choice": self._forced_choice,
            "cloze": self._cloze,
            "causal-chain": self._chain,
        }

    def write(self, plan: Plan) -> Draft | None:
        """None where no template fits."""
        return self._list(plan) if plan.form == "list" else self._by_kind[plan.kind](plan)

    def _list(self, plan: Plan) -> Draft:
        """Its count has checked the whole list. A gap in it goes to the answerer too."""
        assert plan.phrase
        said = plan.sentences[0].claim or plan.sentences[0].plain
        if plan.kind != "cloze":
            question = new_question(plan, plan.wording, plan.phrase.text, said)
            return Draft(replace(question, category="feature specification"), plan, said)
        question = new_question(plan, plan.wording, plan.phrase.text, said, self._map.terms[plan.terms[0]])
        return Draft(question, plan, said, self._passages.around(plan.evidence[0]))

    @cached_property
    def _entropy(self) -> LogEntropy:
        return LogEntropy(self._map.sentences)

    def _assertion(self, fact: Fact) -> Assertion | None:
        if len(fact.evidence) == 1 and not fact.revision and not self._passages.statement(fact.evidence[0]):
            return None
        term = self._map.terms[fact.start]
        assertion = assertion_of(fact, term)
        # What a name did on one occasion makes no sense without the occasion.
        if assertion and (assertion.predicate.past or (term.usage.past and term.is_name)):
            return None
        return replace(assertion, subject=uncapitalise_term(f" {assertion.subject}", term)[1:]) if assertion else None

    def _said(self, assertion: Assertion, fact: Fact) -> Claim:
        """That the sentence says what the fact does: one fact in eight is misread. A teacher's word is enough."""
        text = assertion.statement if fact.revision else self._passages.plain(fact.evidence[0])
        return Claim(assertion.statement, text, ("true",))

    def _from_fact(self, plan: Plan, assertion: Assertion, text: str, answer: str) -> Draft:
        fact = plan.facts[0]
        question = new_question(plan, text, answer, assertion.statement)
        passage = assertion.statement if fact.revision else self._passages.around(fact.evidence[0])
        return Draft(question, plan, assertion.statement, passage, claims=(self._said(assertion, fact),))

    def _hint(self, plan: Plan) -> Draft | None:
        fact = plan.facts[0]
        statement = self._passages.statement(fact.evidence[0])
        if statement and not fact.revision and (text := ask_events(fact, self._map.terms[fact.start])):
            question = replace(new_question(plan, text, fact.end, statement), category="instrumental/procedural")
            return Draft(question, plan, statement, self._passages.around(fact.evidence[0]))
        assertion = self._assertion(fact)
        asked = ask_end(fact, assertion) if assertion else None
        if assertion is None or asked is None:
            return None
        return self._from_fact(plan, assertion, asked[0], asked[1]).changed(category=asked[2])

    def _prompt(self, plan: Plan) -> Draft | None:
        """The assertion with "what" for its subject or its object, whichever has the higher log-entropy weight."""
        fact = plan.facts[0]
        assertion = self._assertion(fact)
        if assertion is None or assertion.denied or assertion.predicate.modal:
            return None
        section, predicate = self._map.book.home(fact.evidence[0].section), assertion.predicate
        # A bare "What is the most widespread ...?" does not say what kind of thing is wanted.
        kinds = [item.wording.genus for item in self._map.definitions.get(fact.start, [])[:1]]
        asker = next((f"which {kind}" for kind in kinds if is_nameable(kind)), None)
        options = {assertion.subject: f"{asker} {predicate.stated(plural=False)}?"}
        if (match := _OBJECT.fullmatch(predicate.rest)) and (predicate.lemma != "be" or match["kept"]):
            asked = replace(predicate, rest=f"{match['kept']} what").stated(plural=assertion.plural)
            options[match["key"]] = f"{assertion.subject} {asked}?"
        key = max(options, key=lambda phrase: self._entropy.weight(phrase, section))
        name = named(key, [name for name in (fact.start, *fact.end_terms) if name in self._map.terms], self._map)
        term = self._map.terms[name] if name else None
        if key == assertion.subject and (
            term is None or asker is None or (assertion.plural and predicate.has_second_verb)
        ):
            return None
        draft = self._from_fact(plan, assertion, assertion.framed(options[key]), key)
        if term:
            question = new_question(plan, draft.question.question, term.spelling, assertion.statement, term)
            draft = replace(draft, question=question, key_term=term)
        return replace(draft, stiff=key != assertion.subject, context=self._passages.heading(fact.evidence[0]))

    def _verification(self, plan: Plan) -> Draft | None:
        found = [assertion for fact in plan.facts if (assertion := self._assertion(fact))]
        # "Do some bacteria ...?" and "May it ...?" can only be answered yes.
        is_safe_bet = any(item.predicate.modal not in ("", "can") or item.subject.startswith("some ") for item in found)
        is_long = any(len(item.said.split()) > _VERIFIED_WORDS for item in found)
        if (
            len(found) < len(plan.facts)
            or is_safe_bet
            or is_long
            or (plan.form and any(item.condition for item in found))
        ):
            return None
        text = pairs.ask_if_true_of(found[1], found[0]) if plan.form == "contextual" else found[0].yes_or_no
        explanation = " ".join(assertion.statement for assertion in found)
        question = replace(new_question(plan, text, plan.key, explanation), category="verification")
        return Draft(question, plan, found[0].statement, claims=tuple(map(self._said, found, plan.facts, strict=True)))

    def _forced_choice(self, plan: Plan) -> Draft | None:
        assertion, contrast = self._assertion(plan.facts[0]), plan.facts[1]
        other = assertion.about(self._map.terms[plan.terms[1]]) if assertion else None
        if assertion is None or other is None or assertion.denied or other.plural != assertion.plural:
            return None
        statement = self._passages.statement(contrast.evidence[0]) or assertion.statement
        term = self._map.terms[plan.terms[0]]
        question = new_question(plan, "", assertion.subject, statement, term)
        claims = (self._said(assertion, plan.facts[0]), Claim(other.statement, statement, ("false", "unsaid")))
        draft = Draft(question, plan, statement, key_term=term, claims=claims).with_choices({other.subject: statement})
        text = pairs.ask_which(assertion.said, *draft.question.choices)
        return draft.changed(question=assertion.framed(text[0].lower() + text[1:]), category="disjunctive")

    def _cloze(self, plan: Plan) -> Draft | None:
        statement, term = plan.sentences[0].statement, self._map.terms[plan.terms[0]] if plan.terms else None
        name = re.sub(r"^[Tt]he ", "", plan.phrase.text if plan.phrase else "")
        blanked = blank_out(statement, term or Term("", name)) if statement else None
        if statement is None or blanked is None:
            return None
        question = new_question(plan, *blanked, statement, term)
        if term is None:
            question = replace(question, typed=True, accepted_answers=other_forms(plan, name))
        return Draft(question, plan, statement, self._passages.around(plan.evidence[0]), term)

    def _chain(self, plan: Plan) -> Draft | None:
        worded = pairs.ask_chain(*plan.links)
        if worded is None:
            return None
        text = " ".join(sentence.plain for sentence in reversed(plan.sentences))
        question = replace(new_question(plan, *worded, worded[1]), category="causal consequence")
        return Draft(question, plan, worded[1], claims=(Claim(worded[1], text, ("true",)),))
