"""What the ranker is told about a question. No feature names a word of any subject."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise
from math import log

import numpy as np

from askmap.core.records import Fact
from askmap.core.text import FUNCTION_WORDS, share, stems, words, wordset
from askmap.generation.drafts import Draft
from askmap.generation.logistic import Features
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner import Siblings
from askmap.planner.plans import MEANING
from askmap.planner.siblings import head_word

_CONDITIONS = wordset("if when unless once after before during while although")


def _order_kept(question: str, source: str) -> float:
    """The share of the question's pairs of words that its sentence has too."""
    pairs = set(pairwise(words(question)[1:]))
    return len(pairs & set(pairwise(words(source)))) / max(1, len(pairs))


class Describer:
    def __init__(self, concept_map: ConceptMap, siblings: Siblings, models: Models) -> None:
        self._map, self._siblings, self._models = concept_map, siblings, models

    def describe(self, drafts: Sequence[Draft]) -> list[Features]:
        texts = sorted({text for draft in drafts for text in self._texts(draft)})
        self._vector = dict(zip(texts, self._models.embed(texts), strict=True))
        return [self._features(draft) for draft in drafts]

    def _features(self, draft: Draft) -> Features:
        if draft.plan.form == "order" or draft.plan.by_rule:
            return {}
        return self._of_meanings(draft, facts) if (facts := self._definitions(draft)) else self._of_text(draft)

    def _definitions(self, draft: Draft) -> list[Fact]:
        """The definition that is asked about and then its rivals; none for a question on the running text."""
        rivals = (self._map.facts[id] for id in draft.question.choice_facts)
        return list(dict.fromkeys([*draft.plan.facts, *rivals])) if draft.rests_on_definitions else []

    def _title(self, draft: Draft) -> str:
        return self._map.book.section[draft.question.evidence[0].section].title

    def _texts(self, draft: Draft) -> list[str]:
        facts, question = self._definitions(draft), draft.question
        if facts:
            texts = (text for fact in facts for text in (fact.start, fact.end))
            return [*texts, *words(f"{facts[0].start} {facts[0].end}")]
        return [question.question, question.answer, draft.source, self._title(draft), *question.choices]

    def _near(self, one: str, other: str) -> float:
        return float(self._vector[one] @ self._vector[other])

    def _of_meanings(self, draft: Draft, facts: list[Fact]) -> Features:
        question, (key, *rivals), terms = draft.question, facts, self._map.terms
        shared = frozenset.intersection(*(frozenset(words(fact.start)) for fact in facts)) if rivals else frozenset()
        name, meaning = (set(words(text)) - FUNCTION_WORDS - shared for text in (key.start, key.end))
        found = {
            f"{question.kind} {draft.plan.form}".strip(): 1.0,
            "answer is no": question.answer == "No",
            "stem length": len(question.question.split()) / 10,
            "meaning length": max(len(fact.end.split()) for fact in facts) / 10,
            "short meaning": len(stems(key.end)) < 4,
            "name is near meaning": self._near(key.start, key.end),
            "a word is near": max((self._near(one, other) for one in name for other in meaning), default=0.0),
            "words in name": len(name),
            "unparsed": np.mean([not fact.wording.genus for fact in facts]),
            "brackets": np.mean(["(" in fact.end + fact.start for fact in facts]),
            "from glossary": key.role == "glossary",
            "no usage": np.mean([terms[fact.start].usage.phrase is None for fact in facts]),
            "rewritten": question.source == "rewritten",
            "log probability": draft.log_probability,
        }
        if not rivals:
            return {f"alone: {name}": float(value) for name, value in found.items()}
        home, lengths = self._map.book.home, [len(choice) for choice in question.choices] or [1]
        by_name = [self._near(key.start, key.end) - self._near(fact.start, key.end) for fact in rivals]
        by_meaning = [self._near(key.start, key.end) - self._near(key.start, fact.end) for fact in rivals]
        meanings = [self._near(key.end, fact.end) for fact in rivals]
        found |= {
            "lead by name": min(by_name),
            "mean lead by name": np.mean(by_name),
            "mean lead by meaning": np.mean(by_meaning),
            "nearest meaning": max(meanings),
            "farthest meaning": min(meanings),
            "farthest name": min(self._near(key.start, fact.start) for fact in rivals),
            "least likeness": min(self._siblings.likeness(key, fact) for fact in rivals),
            "same section": np.mean([home(f.evidence[0].section) == home(key.evidence[0].section) for f in rivals]),
            "same subsection": np.mean([fact.evidence[0].section == key.evidence[0].section for fact in rivals]),
            "same genus": np.mean([fact.wording.genus == key.wording.genus != "" for fact in rivals]),
            "same number": np.mean([terms[f.start].usage.plural == terms[key.start].usage.plural for f in rivals]),
            "side by side": np.mean([self._siblings.kinship.side_by_side(key.start, fact.start) for fact in rivals]),
            "same kind": min(self._siblings.same_kind(key, fact) for fact in rivals),
            "same head": np.mean([head_word(terms[fact.start]) == head_word(terms[key.start]) for fact in rivals]),
            "same capitals": np.mean([fact.start[0].isupper() == key.start[0].isupper() for fact in rivals]),
            "contrasted": np.mean([self._siblings.kinship.contrasted(key.start, fact.start) for fact in rivals]),
            "near each other": np.mean([self._near(a.end, b.end) for a, b in combinations(facts, 2)]),
            "longest key": max(0.0, log(len(question.answer) / np.mean(lengths))) if question.choices else 0.0,
        }
        # What makes a good distractor need not make a good pair to compare.
        family = "choices" if len(rivals) > 1 else "comparison" if question.kind == "comparison" else "either"
        return {f"{group}: {name}": float(value) for name, value in found.items() for group in ("rivals", family)}

    def _of_text(self, draft: Draft) -> Features:
        question, plan = draft.question, draft.plan
        if question.kind in ("verification", "forced-choice", "causal-chain"):
            return {}
        asked, key, source = stems(question.question), stems(question.answer), stems(draft.source)
        sentence = self._map.sentence_at[plan.evidence[0]]
        before, _, after = draft.source.lower().partition((plan.phrase.text if plan.phrase else plan.key).lower())
        wrong = [choice for choice in question.choices if choice != question.answer]
        opening = re.search(
            r"\b(why|how|who|which|where|when|what (?:is|was|are|were)|what)\b", question.question.lower()
        )
        found = {
            question.kind: 1.0,
            f"key is {plan.phrase.role if plan.phrase else 'from a fact'}": 1.0,
            "defines": plan.topics[0].startswith(MEANING),
            f"opens with {opening[1][:6] if opening else 'nothing'}": 1.0,
            "picker": log(max(plan.chance, 0.01) / max(1 - plan.chance, 0.01)) / 3,
            "log probability": max(draft.log_probability, -1.0) * 5,
            "central": sentence.score,
            "in a summary": sentence.role == "summary",
            "marks a term": bool(sentence.marked),
            "stands alone": bool(sentence.statement),
            "context was added": len(question.evidence) > 1,
            "heading was added": bool((asked - source) & stems(self._title(draft))),
            "key is typed": question.typed,
            "key opens as a phrase of the parse": any(item.text == plan.key for item in sentence.phrases),
            "choices are terms": bool(question.choice_facts),
            "stem words": min(len(asked), 12) / 5,
            "short stem": len(asked) < 4,
            "long stem": len(question.question.split()) > 22,
            "key words": min(len(key), 12) / 5,
            "share kept": share(source - key, asked),
            "key ends the sentence": draft.source.rstrip(".”").lower().endswith(question.answer.lower()),
            "key ends at a mark": bool(re.match(r"[.;:)”]|, (which|but|while|although)", after)),
            "key ends at a comma": after.startswith(","),
            "key runs on": bool(re.match(r",? (and|or|that|of|to|in|with|from|by)\b", after)),
            "key opens the sentence": not before,
            "sentence words": len(source) / 10,
            "sentence commas": min(draft.source.count(","), 4) / 2,
            "condition is lost": bool(set(words(before + after)) & _CONDITIONS - set(words(question.question))),
            "order is kept": _order_kept(question.question, draft.source),
            "words added": min(len(asked - source), 4) / 2,
            "stem is a bare copula": bool(
                re.match(
                    r"What (is|are|was|were) (?!the (purpose|function|role|two|three|four))(?!.*called)",
                    question.question,
                )
            ),
            "stem has a frame": bool(re.match(r"(In|On|At|To|From|By|With) wh", question.question)),
            "stem lacks the topic": not asked & stems(self._title(draft)),
            "key is rare": self._map.index.rarity(question.answer),
            "key is in the title": key <= stems(self._title(draft)),
            "key is a sure term": draft.key_term is not None and draft.key_term.origin != "found",
            "key is a modifier": bool(re.match(r"s? (?!(is|are|was|were|can|may|of|and|in|to|ha)\b)[a-z]", after))
            and bool(before),
            "rarest word": self._map.index.rarity(question.question),
            "key has a pronoun": bool(re.search(r"\b(it|its|they|their|them|he|his|she|her)\b", question.answer)),
            "key is a list": " and " in question.answer,
            "key shares words": bool(key & asked),
            "stem has a pronoun": bool(
                re.search(r"\b(it|its|they|their|them|he|his|she|her|we|our)\b", question.question)
            ),
            "stem has a number": bool(re.search(r"\d", question.question)),
            "stem names a term": any(stems(name) <= asked for name in plan.terms),
            "stem has a name": bool(re.search(r" [A-Z]", question.question)),
            "definite nouns": len(re.findall(r"\bthe [a-z]+\b(?! of)", question.question)) / 2,
            "stem is near title": self._near(question.question, self._title(draft)),
            "stem is near key": self._near(question.question, question.answer),
            "stem is near sentence": self._near(question.question, draft.source),
            "farthest choice": min((self._near(question.answer, choice) for choice in wrong), default=0.5),
            "nearest choice": max((self._near(question.answer, choice) for choice in wrong), default=0.5),
            "key's lead": min(
                (
                    self._near(question.question, question.answer) - self._near(question.question, choice)
                    for choice in wrong
                ),
                default=0.0,
            ),
        }
        family = "written" if draft.is_neural else "template"
        return {f"{group}: {name}": float(value) for name, value in found.items() for group in ("text", family)}
