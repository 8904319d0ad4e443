"""Plans for what a narrow rule can ask of one sentence without the writer: lists, examples, credits and the like."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from askmap.core.records import Phrase, Sentence
from askmap.core.text import stems
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.keys import Picks
from askmap.planner.parses import read_lines
from askmap.planner.plans import WordedPlan, sentence_topic
from askmap.planner.siblings import senses
from askmap.templates.rules import credits, ends, examples, extremes, lists, subjects, years
from askmap.templates.rules.lines import LineWithTerms
from askmap.templates.rules.questions import RecallQuestion
from askmap.templates.rules.sorts import Sorts

_LEAST_SCORE, _CENTRAL = 0.2, 0.5
# How sure the key picker must be that a teacher would ask about the sentence.
_LIKELY = 0.3
# A list is asked in the first turn. What else a sentence gives waits until a reason has been tried for.
_AFTER_REASONS = 2
# Within how many characters a sentence names its subject.
_OPENING = 40
_CUES = re.compile(f"{examples.CUE.pattern}|{years.CUE.pattern}")


def plan_recall(
    concept_map: ConceptMap, sentences: Sequence[Sentence], picks: Picks, worth: dict[str, float], models: Models
) -> Iterator[WordedPlan]:
    rules = _Rules(concept_map, picks)
    for line in read_lines(list(filter(rules.may_fit, sentences)), concept_map, models):
        sentence = line.sentence
        for turn, worded in rules.wordings(line):
            terms = (term.term for term in (worded.term, worded.about) if term)
            names = tuple(dict.fromkeys([*terms, *(name for name in sentence.terms if name in worth)]))
            yield WordedPlan(
                worded.kind,
                worded.topic,
                names,
                0.4 + 0.4 * sentence.score + 0.2 * (worth[names[0]] if names else 0.4),
                (sentence_topic(sentence.text), worded.topic),
                turn,
                form="recall",
                sentences=(sentence,),
                phrase=Phrase(worded.answer, worded.role),
                question=worded.question,
                answer=worded.answer,
                category=worded.category,
                key_term=worded.term,
                accepted=worded.accepted,
            )


class _Rules:
    """Which rule may be tried on which sentence."""

    def __init__(self, concept_map: ConceptMap, picks: Picks) -> None:
        self._map, self._picks = concept_map, picks
        self._sorts = Sorts(concept_map.terms, concept_map.definitions)

    def may_fit(self, sentence: Sentence) -> bool:
        """A first look at the text, so that few parses need be loaded."""
        text = sentence.plain
        if lists.CUE.search(text) or (sentence.people and credits.CUE.search(text)):
            return True
        if self._is_central(sentence) and (credits.CUE.search(text) or (sentence.terms and extremes.CUE.search(text))):
            return True
        taught = [name for name in sentence.terms if self._teaches(sentence, name)]
        opening = stems(text[:_OPENING]) if taught and self._is_told(sentence) else frozenset()
        return any(stems(name) & opening for name in taught) or bool(taught and _CUES.search(text))

    def wordings(self, line: LineWithTerms) -> Iterator[tuple[int, RecallQuestion]]:
        """Each with its turn."""
        sentence, definitions = line.sentence, self._map.definitions
        yield from enumerate([*lists.ask_list(line)] or lists.ask_some(line))
        found = [*examples.ask_class(line, self._sorts), *years.ask_year(line)]
        if self._is_told(sentence):
            found += ends.ask_end(line, definitions)
            if self._is_central(sentence):
                found += subjects.ask_subject(line, definitions, self._sorts, is_picked=self._is_picked(sentence))
        terms = (worded.term or worded.about for worded in found)
        found = [item for item, term in zip(found, terms, strict=True) if term and self._teaches(sentence, term.term)]
        found += credits.ask_credit(line) if sentence.score >= _LEAST_SCORE else []
        if self._is_central(sentence):
            found += [*extremes.ask_extreme(line, definitions), *credits.ask_who(line)]
        yield from ((_AFTER_REASONS, worded) for worded in found[:1])

    def _is_told(self, sentence: Sentence) -> bool:
        """Whether it stands alone, matters a little, and is no definition."""
        is_defining = sentence.evidence in self._map.defining
        return bool(sentence.statement) and sentence.score >= _LEAST_SCORE and not is_defining

    def _is_central(self, sentence: Sentence) -> bool:
        matters = sentence.score >= _CENTRAL or (sentence.score >= _LEAST_SCORE and self._is_picked(sentence))
        return matters and bool(sentence.statement)

    def _is_picked(self, sentence: Sentence) -> bool:
        """Whether the key picker, or the author in a summary, has singled it out."""
        chance = max((chance for _, chance in self._picks.get(sentence.evidence, ())), default=0.0)
        return chance >= _LIKELY or sentence.role == "summary"

    def _teaches(self, sentence: Sentence, name: str) -> bool:
        """Whether the term is one of this chapter's own. Elsewhere the book only mentions it."""
        return self._map.book.chapter(sentence.section) in self._chapters.get(name, ())

    @cached_property
    def _chapters(self) -> dict[str, set[str]]:
        """Those that introduce each term which has one meaning."""
        found = {}
        for name, term in self._map.terms.items():
            meanings = senses(self._map.definitions.get(name, []))
            if len(meanings) == 1 or (not meanings and term.origin != "found"):
                places = [term.section or "", *(item.section for fact in meanings for item in fact.evidence)]
                found[name] = set(map(self._map.book.chapter, places))
        return found
