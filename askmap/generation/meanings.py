"""Word the plans that rest on definitions."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import permutations

from askmap.core.ids import digest
from askmap.core.leaks import leaked
from askmap.core.records import Fact, Kind, Term
from askmap.core.text import stems
from askmap.extraction.names import abbreviates
from askmap.generation.drafts import Claim, Draft, new_question
from askmap.generation.passages import Passages
from askmap.kg import ConceptMap
from askmap.planner import Plan, Siblings
from askmap.planner.kinship import differ_by_prefix
from askmap.planner.siblings import DISTRACTORS
from askmap.templates import actions, definitions, pairs
from askmap.templates.actions import Action
from askmap.templates.assertions import Assertion, assertion_of

# How much longer or shorter than the key a distractor may be.
_LIKE_LENGTH = 2.2
_VERIFIED_WORDS = 16
_MUCH_ALIKE = 0.75


class MeaningWriter:
    def __init__(self, concept_map: ConceptMap, siblings: Siblings, passages: Passages) -> None:
        self._map, self._siblings, self._passages = concept_map, siblings, passages
        self._by_kind: dict[Kind, Callable[[Plan, Fact, Term], Draft | None]] = {
            "definition": self._definition,
            "prompt": self._prompt,
            "multiple-choice": self._multiple_choice,
            "forced-choice": self._forced_choice,
            "verification": self._verification,
            "comparison": self._comparison,
            "matching": self._matching,
        }

    def write(self, plan: Plan) -> Draft | None:
        """None where no template fits, or three good distractors do not exist."""
        return self._by_kind[plan.kind](plan, plan.facts[0], self._term(plan.facts[0]))

    def state(self, fact: Fact) -> str:
        return definitions.state_meaning(self._term(fact), fact)

    def among(self, *facts: Fact) -> str:
        """Several definitions as one passage, so that a model has to tell them apart."""
        return " ".join(self.state(fact) for fact in sorted(facts, key=lambda fact: fact.id))

    def _term(self, fact: Fact) -> Term:
        return self._map.terms[fact.start]

    def _assertion(self, fact: Fact) -> Assertion | None:
        return None if definitions.is_shorthand(fact) else assertion_of(fact, self._term(fact))

    def _not_true_of(self, fact: Fact, other: Fact, *, surely: bool) -> tuple[Claim, ...]:
        """That what defines one term does not hold for the other. A "no" needs more than the book's silence."""
        assertion = self._assertion(fact)
        swapped = assertion.about(self._term(other)) if assertion else None
        statement = swapped.statement if swapped else definitions.state_meaning(self._term(other), fact)
        if fact.relation != "definition":
            return (
                Claim(
                    statement, f"{assertion.statement if assertion else ''} {self.state(other)}", ("false", "unsaid")
                ),
            )
        return (Claim(statement, self.among(fact, other), ("false",) if surely else ("false", "unsaid")),)

    def _definition(self, plan: Plan, fact: Fact, term: Term) -> Draft:
        stated = self.state(fact)
        answer = fact.wording.object + "".join(fact.end.partition(";")[1:]) if fact.wording.object else fact.end
        # Whoever is asked what an abbreviation means may well spell it out.
        long_forms = [name for name in term.aliases if abbreviates(term.spelling, name) and name not in answer]
        question = new_question(plan, definitions.ask_meaning(term, fact), ": ".join([*long_forms[:1], answer]), stated)
        # A glossary's or a teacher's own words for a term leave the answerer nothing to find out.
        passage = "" if fact.role == "glossary" or fact.revision else self._passages.around(fact.evidence[0])
        # "What does the term ... mean?" has no article, number or tense to get wrong.
        stiff, heading = "“" not in question.question, self._passages.heading(fact.evidence[0])
        return Draft(replace(question, category="definition"), plan, stated, passage, context=heading, stiff=stiff)

    def _for_term(self, plan: Plan, text: str, rivals: list[Fact]) -> Draft:
        fact, term = plan.facts[0], self._term(plan.facts[0])
        question = new_question(plan, text, term.spelling, self.state(fact), term)
        # "Which theory ...?" would rule out a choice that is none, so a stem for choices is left as it is.
        stiff, heading = plan.kind == "prompt", self._passages.heading(fact.evidence[0])
        return Draft(question, plan, self.state(fact), self.among(fact, *rivals), term, context=heading, stiff=stiff)

    def _prompt(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        text = definitions.ask_term(term, fact, with_choices=False, by_kind=True)
        return self._for_term(plan, text, self._siblings.neighbours(fact, 1)) if text else None

    def _multiple_choice(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        if plan.form:
            return self._among_phrases(plan, fact, term)
        wrong = self._siblings.distractors(fact, fact.wording.object or fact.end, fact.evidence[0].section, bool)
        alike = all(fact.wording.genus in (other.wording.genus, other.start.split()[-1]) for other in wrong)
        text = definitions.ask_term(term, fact, with_choices=True, by_kind=alike)
        if not wrong or text is None:
            return None
        draft = replace(self._for_term(plan, text, wrong[:1]), claims=self._not_true_of(fact, wrong[0], surely=False))
        return self._with_terms(draft, wrong)

    def _with_terms(self, draft: Draft, wrong: list[Fact]) -> Draft:
        draft = draft.with_choices({self._term(other).spelling: self.state(other) for other in wrong})
        return draft.changed(choice_facts=tuple(other.id for other in wrong))

    def _among_phrases(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        """The term is given, and the choices are what it and its siblings do, or are."""
        own = next(iter(self._actions(fact)), None) if plan.form == "function" else None
        if term.usage.phrase is None or term.usage.word_class != "noun" or (plan.form == "function" and not own):
            return None
        key, grounds = (own.as_choice(term), own.fact) if own else (definitions.as_description(fact), fact)

        def option(other: Fact) -> tuple[str, Fact] | None:
            found = [(definitions.as_description(other), other)]
            if own:
                found = [(item.as_choice(term), item.fact) for item in self._actions(other) if item.is_like(own)]
            fitting = (
                (text, source)
                for text, source in found
                if text and key and 1 / _LIKE_LENGTH <= len(text) / len(key) <= _LIKE_LENGTH
                if not leaked(other.start, text) - stems(term.spelling)
                if not stems(term.spelling) <= stems(text)
                if not (own and self._siblings.kinship.says(fact.start, text))
            )
            return next(fitting, None)

        wrong = self._siblings.distractors(fact, "", fact.evidence[0].section, lambda other: bool(option(other)))
        options = dict(filter(None, map(option, wrong)))
        if not key or len(options.keys() - {key}) < DISTRACTORS:
            return None
        stated = self.state(fact) if grounds is fact else self._passages.plain(grounds.evidence[0])
        text = actions.ask_action(term, fact, own) if own else pairs.ask_description(term)
        question = new_question(replace(plan, facts=tuple({grounds: 0, fact: 0})), text, key, stated)
        question = replace(question, id=plan.id, category="goal orientation" if own else "definition")
        claims = self._not_true_of(next(iter(options.values())), fact, surely=False)
        if grounds is not fact and (assertion := assertion_of(grounds, term)):
            claims += (Claim(assertion.statement, stated, ("true",)),)
        feedback = {text: f"That describes {definitions.named(self._term(item))}." for text, item in options.items()}
        draft = Draft(question, plan, stated, claims=claims).with_choices(feedback)
        return draft.changed(choice_facts=tuple(item.id for item in options.values()))

    def _actions(self, definition: Fact) -> list[Action]:
        """What the definition says that the term does, and then what the running text does."""
        facts = (definition, *self._doings[definition.start])
        return [action for fact in facts if (action := actions.action_in(fact, self._term(fact)))]

    @cached_property
    def _doings(self) -> dict[str, list[Fact]]:
        found = defaultdict(list)
        for fact in self._map.facts.values():
            is_own = fact.role != "glossary" and fact.evidence[0] not in self._map.defining
            if is_own and not fact.filtered_by and self._passages.statement(fact.evidence[0]):
                found[fact.start].append(fact)
        return found

    def _forced_choice(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        right, other = sorted(plan.facts, key=lambda item: item.start != plan.terms[0])
        by_name = {self._term(item).spelling: self._term(item) for item in plan.facts}
        if len(by_name) < 2 or (plan.form != "order" and differ_by_prefix(*by_name)):
            return None
        is_order, key = plan.form == "order", self._term(right)
        explanation = " ".join(map(self.state, (right, other) if is_order else (right,)))
        claims = () if is_order else self._not_true_of(right, other, surely=True)
        question = new_question(plan, "", key.spelling, explanation, key)
        draft = self._with_terms(Draft(question, plan, explanation, key_term=key, claims=claims), [other])
        offered = [by_name[choice] for choice in draft.question.choices]
        text = pairs.ask_first(*offered) if is_order else pairs.ask_either(right, offered)
        return draft.changed(question=text, category="disjunctive") if text else None

    def _verification(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        """A "no" gives the term what defines its counterpart."""
        given = self._assertion(plan.facts[plan.key == "No"])
        asked = given.about(term) if given else None
        # A student guesses "yes" to a long description.
        if given is None or asked is None or len(given.said.split()) > _VERIFIED_WORDS:
            return None
        # Nor does a student need the book where the name fits the description, and its counterpart's does not.
        if differ_by_prefix(*plan.terms) or (plan.key == "Yes" and self._siblings.name_tells(fact, plan.facts)):
            return None
        text = pairs.ask_if_right(asked.statement)
        explanation = " ".join(map(self.state, plan.facts))
        question = replace(new_question(plan, text, plan.key, explanation), category="verification")
        if plan.key == "Yes":
            return Draft(question, plan, asked.statement, claims=(Claim(asked.statement, self.state(fact), ("true",)),))
        return Draft(question, plan, asked.statement, claims=self._not_true_of(plan.facts[1], fact, surely=True))

    def _comparison(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        one, other = sorted(plan.facts, key=lambda fact: digest(plan.id, fact.id))
        if plan.by_rule:
            one, other = sorted(plan.facts, key=self._first_row)
        worded = pairs.ask_difference((self._term(one), one), (self._term(other), other), sure=plan.by_rule)
        if worded is None:
            return None
        question = replace(new_question(plan, *worded, worded[1]), category="comparison")
        # The key is only the two definitions. The claim guards against synonyms, whose meanings are much alike.
        may_be_one = not plan.by_rule and self._siblings.similarity(one, other) >= _MUCH_ALIKE
        return Draft(
            question, plan, worded[1], claims=self._not_true_of(one, other, surely=False) if may_be_one else ()
        )

    def _first_row(self, definition: Fact) -> int:
        """Where the text introduces the term, so that "Theory X" is named before "Theory Y"."""
        places = (*self._map.introductions.get(definition.start, ()), *definition.evidence)
        return next((self._map.index.row_of[place] for place in places if place in self._map.index.row_of), 0)

    def _matching(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        if any(map(definitions.is_shorthand, plan.facts)):
            return None
        matched = tuple(sorted((self._term(item).spelling, item.wording.object) for item in plan.facts))
        answer = "; ".join(f"{name}: {meaning}" for name, meaning in matched)
        question = new_question(plan, pairs.ask_matches([name for name, _ in matched]), answer, self.among(*plan.facts))
        closest = max(permutations(plan.facts, 2), key=lambda pair: self._siblings.similarity(*pair))
        claims = self._not_true_of(*closest, surely=False)
        return Draft(replace(question, pairs=matched, category="definition"), plan, answer, claims=claims)
