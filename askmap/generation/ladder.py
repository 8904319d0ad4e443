"""What a tutor says on each miss: a pump, a hint and a prompt. The assertion, which is the explanation, comes last."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from askmap.core.leaks import leaked
from askmap.core.records import Question, Sentence
from askmap.core.text import capitalise, listed, share, stems
from askmap.generation.checks.vocabulary import ASKING_WORDS
from askmap.generation.cues import Cues, with_gaps
from askmap.generation.drafts import Draft
from askmap.generation.passages import Passages
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.order import ORDINALS
from askmap.planner.siblings import senses
from askmap.templates.cloze import BLANK, blank_out
from askmap.templates.definitions import named, state_meaning

_CLUE_WORDS = 34
_DATED = re.compile(rf"(?: in)? \d{{4}}\b|\b(?:{'|'.join(ORDINALS)}) ")
Steps = tuple[str, str]


class Ladders:
    def __init__(self, concept_map: ConceptMap, passages: Passages, models: Models) -> None:
        self._map, self._passages, self._models = concept_map, passages, models
        self._sections: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in sorted(concept_map.sentences, key=lambda sentence: -sentence.score):
            if (
                sentence.statement
                and len(sentence.statement.split()) <= _CLUE_WORDS
                and not concept_map.doubts.on_sentences([sentence.evidence])
            ):
                self._sections[sentence.section].append(sentence)

    def of(self, drafts: Sequence[Draft]) -> list[tuple[str, ...]]:
        open_ones = [draft for draft in drafts if len(draft.question.choices) < 3 and not draft.question.typed]
        texts = (text for draft in open_ones for text in (draft.question.answer, *(f.end for f in draft.plan.facts)))
        cues = Cues(texts, self._map, self._models)
        return [(self._pump(draft.question), *self._steps(draft, cues)) for draft in drafts]

    def _steps(self, draft: Draft, cues: Cues) -> Steps:
        question = draft.question
        if len(question.choices) > 2:
            return _rule_out(question)
        if question.typed:
            shape = with_gaps(question.answer, question.answer.split(), letters=2)
            return self._clue(draft), f"It looks like this: {shape}"
        if question.kind in ("verification", "forced-choice"):
            return self._two_answers(draft, cues)
        if question.kind in ("comparison", "matching"):
            return self._several_terms(draft, cues)
        return self._own_words(draft, cues)

    def _pump(self, question: Question) -> str:
        titles = (section.title for section in self._map.book.lineage(question.evidence[0].section))
        secret = "" if question.kind in ("verification", "comparison", "matching") else question.answer
        given = frozenset() if question.choices else stems(question.question)
        title = next((title for title in titles if not leaked(secret, title) - given), None)
        return f"What do you remember from “{title}”?" if title else "What do you know about this so far?"

    def _nearby(self, question: Question) -> Iterator[Sentence]:
        """The section's other statements, the most central first."""
        sentences = self._sections[self._map.book.home(question.evidence[0].section)]
        return (sentence for sentence in sentences if sentence.evidence not in question.evidence)

    def _clue(self, draft: Draft) -> str:
        """Something else that the book has said of the key by now, or else the setting of the question."""
        question, term, book = draft.question, draft.key_term, self._map.book
        now = book.taught_at(question.evidence[0].section)
        meanings = senses(self._map.definitions.get(term.term, [])) if term else []
        texts = [sentence.statement or "" for sentence in self._nearby(question)]
        meanings = [fact for fact in meanings if not self._map.doubts.on_fact(fact)]
        if term and len(meanings) == 1 and book.taught_at(meanings[0].evidence[0].section) <= now:
            texts.insert(0, state_meaning(term, meanings[0]))
        bare = min(question.accepted_answers, key=len)
        for text in (text for text in texts if stems(bare) <= stems(text) or stems(question.answer) <= stems(text)):
            if term:
                clue = (blank_out(text, term) or [""])[0]
            else:
                clue = re.sub(rf"{re.escape(question.answer)}|\b{re.escape(bare)}\b", BLANK, text) * bare.istitle()
            new = stems(clue) - stems(question.question)
            if share(stems(question.question) - ASKING_WORDS, stems(clue)) > 0.5:
                continue
            leaks = any(leaked(name, clue) - stems(question.question) for name in question.accepted_answers)
            if BLANK in clue and len(new) >= max(5, len(stems(clue)) / 2) and not leaks:
                return f"The same answer fits here: “{clue}”"
        initial = re.sub(r"^the ", "", question.answer, flags=re.I)[0]
        return f"The answer starts with “{initial}”." if initial.isalpha() else self._setting(question)

    def _setting(self, question: Question) -> str:
        """The sentence before the one with the answer, or else the answer's length."""
        before = self._passages.before(question.evidence[0]) if question.evidence[0] in self._map.sentence_at else []
        before = [item for item in before if not self._map.doubts.on_sentences([item.evidence])]
        lead = next(
            (item.claim for item in before[::-1] if item.claim and not leaked(question.answer, item.claim)), None
        )
        return f"The book leads up to it like this: “{lead}”" if lead else "The answer is only a few words long."

    def _two_answers(self, draft: Draft, cues: Cues) -> Steps:
        """Any new fact would settle it, so the steps only point at what to recall."""
        question, facts = draft.question, draft.plan.facts
        names = [named(self._map.terms[name]) for name in sorted(question.terms)]
        if draft.plan.form == "order":
            return (
                f"Recall what {listed(names)} each involved, and what led up to them.",
                f"One of the two is “{re.sub(_DATED, '', facts[0].end)}”. Would that come before the other, or after?",
            )
        if facts[0].relation != "definition" and question.kind == "verification":
            name = named(self._map.terms[facts[0].start])
            return (
                f"Recall what the section says of {name}, and whether it makes an exception.",
                f"Look for what it says of {name} and “{facts[0].end}”. Is that stated, or denied?",
            )
        said, other = facts[::-1] if question.answer == "No" else facts
        unlike = other.end if other.relation == "definition" else ""
        telling = [word for word in cues.of(said.end, " ".join(names), unlike=unlike) if word in question.question]
        words = listed([f"“{word}”" for word in sorted(telling[:2], key=question.question.index)])
        return (
            f"{capitalise(listed(names))} are easily mixed up. Say what sets them apart.",
            f"It turns on {words or f'“{said.end}”'}. Does that go with {names[0]}, or with {names[-1]}?",
        )

    def _several_terms(self, draft: Draft, cues: Cues) -> Steps:
        facts, question = draft.plan.facts, draft.question
        telling = [
            cues.of(fact.end, question.question, unlike=facts[index - 1].end) for index, fact in enumerate(facts)
        ]
        if question.pairs:
            links = [f"{fact.start} with “{found[0]}”" for fact, found in zip(facts, telling, strict=True) if found]
            return (
                f"Match the terms that you are sure of first. To start, connect {listed(links[:1]) or 'any one'}.",
                f"Now connect {listed(links[1:2]) or 'another'}. That leaves two terms for two descriptions.",
            )
        return _fading(question, [word for found in telling for word in _held(found)])

    def _own_words(self, draft: Draft, cues: Cues) -> Steps:
        question = draft.question
        hint, prompt = _fading(question, _held(cues.of(question.answer, question.question)))
        if question.kind == "causal-chain":
            hint = f"It takes two steps. What comes directly of {draft.plan.links[0].cause}?"
        return hint, prompt


def _held(telling: list[str]) -> list[str]:
    """The two thirds of an answer's words that matter most."""
    return telling[: (2 * len(telling) + 2) // 3]


def _fading(question: Question, held: list[str]) -> Steps:
    """The answer's frame, and then the first letters of the words that it keeps back."""
    frame = re.sub(rf"{BLANK}(?:[ ,]+{BLANK})+", BLANK, with_gaps(question.answer, held, letters=0))
    # A frame with no word of its own is no help.
    is_bare = not stems(frame) - stems(question.question)
    hint = with_gaps(question.answer, held, letters=1) if is_bare else frame
    prompt = with_gaps(question.answer, held, letters=3 if is_bare else 2)
    return f"The answer goes like this: “{hint}”", f"Fill in the gaps: “{prompt}”"


def _rule_out(question: Question) -> Steps:
    wrong = [pair for pair in zip(question.choices, question.feedback, strict=True) if pair[0] != question.answer]
    names = [name.lower() for name in question.accepted_answers]

    def names_the_key(feedback: str) -> bool:
        return any(name in feedback.lower() for name in names)

    first, second = (
        f"“{choice.rstrip('.')}”." + f" {feedback}" * (not names_the_key(feedback))
        for choice, feedback in sorted(wrong, key=lambda pair: names_the_key(pair[1]))[:2]
    )
    return f"You can rule out {first}", f"Rule out {second} Which of the other two is it?"
