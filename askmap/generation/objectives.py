"""Which learning objectives a question serves, by a logistic model and by the confirmer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import log
from pathlib import Path

from askmap.core.records import Kind, Objective, Question
from askmap.core.text import share, stems
from askmap.core.verbs import Demand, demand_of, subject_of
from askmap.generation.logistic import Features, chance, log_odds, together
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.prompts import as_serving

WEIGHTS = Path(__file__).with_name("objective-weights.json")
_SURELY, _PROBABLY = 0.65, 0.4
# The confirmer reads only the pairs with these log odds.
_HOPEFUL, _PRIOR = -1.2, -0.5
_ENOUGH, _ROUNDS = 2, 3
KINDS: dict[Demand, tuple[Kind, ...]] = {
    "define": ("definition", "prompt", "multiple-choice", "matching"),
    "compare": ("comparison", "forced-choice"),
    "explain": ("explanation", "causal-chain"),
    "describe": (),
}
"""The kinds that an objective's verb calls for."""


def _text(question: Question) -> str:
    return f"{question.question} {question.answer}"


def _serving(fits: list[tuple[str, float]], *, at_a_pinch: bool) -> tuple[tuple[str, float], ...]:
    ranked = sorted(fits, key=lambda fit: (-fit[1], fit[0]))
    likeliest = [fit for fit in ranked[:1] if at_a_pinch and fit[1] >= _PROBABLY]
    return tuple([fit for fit in ranked if fit[1] >= _SURELY] or likeliest)


class Fitter:
    """Knows these objectives. A question is open to those that its section teaches."""

    def __init__(self, objectives: Iterable[Objective], concept_map: ConceptMap, models: Models) -> None:
        self._map, self._models, self._objectives = concept_map, models, list(objectives)
        self._taught: dict[str, list[Objective]] = defaultdict(list)
        for objective in self._objectives:
            for section in objective.taught_in or ():
                self._taught[section].append(objective)

    def fitted(
        self, questions: Sequence[Question], *, at_a_pinch: bool = True, thorough: bool = False
    ) -> list[Objective]:
        """The objectives, each with those of the questions that serve it.

        `at_a_pinch`, one that none surely serves gets the likeliest, if that probably does. The confirmer is slow,
        so unless `thorough` it reads only doubtful questions, the likeliest first, until an objective has enough.
        """
        fits: dict[str, list[tuple[str, float]]] = defaultdict(list)
        doubtful: dict[str, list[tuple[float, Question]]] = defaultdict(list)
        for question, found in zip(questions, self.likely(questions), strict=True):
            for id, odds in found.items():
                if chance(odds) >= _SURELY and not thorough:
                    fits[id].append((question.id, round(chance(odds), 3)))
                elif odds >= _HOPEFUL:
                    doubtful[id].append((odds, question))
        for waiting in doubtful.values():
            waiting.sort(key=lambda item: (-item[0], item[1].id))
        enough = len(questions) if thorough else _ENOUGH
        for _ in range(_ROUNDS):
            asked = []
            for objective in self._objectives:
                lacks = max(0, enough - sum(value >= _SURELY for _, value in fits[objective.id]))
                asked += [(objective, *item) for item in doubtful[objective.id][:lacks]]
                del doubtful[objective.id][:lacks]
            verdicts = self._models.confirm([self._as_read(question, objective) for objective, _, question in asked])
            for (objective, odds, question), verdict in zip(asked, verdicts, strict=True):
                fits[objective.id].append((question.id, round(together(odds, verdict.suits, _PRIOR), 3)))
        return [replace(item, fits=_serving(fits[item.id], at_a_pinch=at_a_pinch)) for item in self._objectives]

    def _as_read(self, question: Question, objective: Objective) -> tuple[str, str]:
        title = self._map.book.section[question.evidence[0].section].title
        return as_serving(question.question, question.answer, title, objective.text)

    def likely(self, questions: Sequence[Question]) -> list[dict[str, float]]:
        """The log odds by the logistic model alone, which is quick."""
        return [{id: log_odds(WEIGHTS, item) for id, item in found.items()} for found in self.describe(questions)]

    def describe(self, questions: Sequence[Question]) -> list[dict[str, Features]]:
        options = [self._taught.get(self._map.book.home(question.evidence[0].section), []) for question in questions]
        texts = {subject_of(objective.text) for found in options for objective in found}
        texts |= {text for item, found in zip(questions, options, strict=True) if found for text in self._seen(item)}
        self._vector = dict(zip(sorted(texts), self._models.embed(sorted(texts)), strict=True))
        return [self._against_rivals(question, found) for question, found in zip(questions, options, strict=True)]

    def _against_rivals(self, question: Question, objectives: Sequence[Objective]) -> dict[str, Features]:
        """A book's objectives share a section out between them, so what matters most there is which is nearest."""
        own = {objective.id: self._features(question, objective.text) for objective in objectives}
        found = {}
        for objective in objectives:
            mine = own[objective.id]
            rivals = [own[other.id] for other in objectives if other is not objective and other.origin == "book"]
            found[objective.id] = {f"alone: {name}": value for name, value in mine.items()}
            if rivals and objective.origin == "book":
                leads = {f"lead: {name}": value - max(rival[name] for rival in rivals) for name, value in mine.items()}
                found[objective.id] = mine | leads | {"few rivals": 1 / len(rivals)}
        return found

    def _seen(self, question: Question) -> tuple[str, ...]:
        evidence, book = question.evidence[0], self._map.book
        titles = (book.section[id].title for id in (evidence.section, book.home(evidence.section)))
        return _text(question), evidence.text, *titles

    def _features(self, question: Question, objective: str) -> Features:
        subject, evidence = subject_of(objective), question.evidence[0]
        near = [float(self._vector[subject] @ self._vector[text]) for text in self._seen(question)]
        counts, demand = self._counts[self._map.book.home(evidence.section)], demand_of(objective)
        # A word that is all over the section does not tell its objectives apart.
        weights = {stem: log((2 + counts[""]) / (1 + counts[stem])) for stem in stems(subject) if counts[stem]}

        def has(found: Iterable[str]) -> float:
            return sum(weights[stem] for stem in weights.keys() & set(found)) / (sum(weights.values()) or 1)

        sentence = self._map.sentence_at.get(evidence)
        introductions = (
            self._map.sentence_at[item] for name in question.terms[:1] for item in self._map.introductions.get(name, ())
        )
        sentence = sentence or next(introductions, None)
        defines = question.category == "definition" or evidence in self._map.defining
        return {
            "always": 1.0,
            "question is near": near[0],
            "evidence is near": near[1],
            "subsection is near": near[2],
            "section is near": near[3],
            "words in question": has(stems(_text(question))),
            "any word in question": bool(weights.keys() & stems(_text(question))),
            "words in evidence": has(stems(evidence.text)),
            "words in title": has(stems(self._seen(question)[2])),
            "title in objective": share(stems(self._seen(question)[2]), stems(subject)),
            "words in paragraph": has(stems(self._map.book.blocks[sentence.block].text if sentence else evidence.text)),
            "words in subsection": has(self._counts[f"{evidence.section} alone"]),
            "words gather in subsection": sum(
                w * self._counts[f"{evidence.section} alone"][stem] / counts[stem] for stem, w in weights.items()
            )
            / (sum(weights.values()) or 1),
            "names its term": max((share(stems(name), stems(subject)) for name in question.terms), default=0.0),
            "defines": defines,
            f"to {demand}": 1.0,
            **{f"to {other}": 0.0 for other in KINDS if other != demand},
            "defines, as asked": defines and demand == "define",
            "has a number": any(character.isdigit() for character in _text(question)),
        }

    @cached_property
    def _counts(self) -> dict[str, Counter[str]]:
        """For each numbered section, and each section alone: the sentences with each stem, and under "" all."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in self._map.sentences:
            for key in (sentence.section, f"{sentence.subsection} alone"):
                counts[key].update(["", *stems(sentence.plain)])
        return counts
