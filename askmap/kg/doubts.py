"""What a teacher's decisions on some facts put in doubt elsewhere in the map."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from askmap.core.records import Action, Evidence, Fact, Question
from askmap.core.text import share, stems


class Doubts:
    """The book itself may be wrong, so nothing else that says what a teacher has changed is asked unvouched.

    `corrected` has each of the `derived` facts as it is now, and `verdicts` the latest action on an id.
    """

    def __init__(
        self, derived: Mapping[str, Fact], corrected: Mapping[str, Fact], verdicts: Mapping[str, Action]
    ) -> None:
        decided = (derived[id] for id in verdicts if id in derived)
        judged = [fact for fact in decided if corrected[fact.id].revision or verdicts[fact.id] == "reject"]
        self._sentences = {evidence.text for fact in judged for evidence in fact.evidence}
        self._said = [stems(text) for text in self._sentences]
        by_start: dict[str, list[Fact]] = {fact.start: [] for fact in judged}
        for fact in derived.values() if judged else ():
            if fact.start in by_start:
                by_start[fact.start].append(fact)
        self._facts = {
            other.id
            for old in judged
            for other in by_start[old.start]
            if other.id not in verdicts
            and _repeats(other, old, None if verdicts[old.id] == "reject" else corrected[old.id])
        }

    @property
    def grounds(self) -> set[str]:
        """The texts of the sentences, and the ids of the facts, that are in doubt."""
        return self._sentences | self._facts

    def sound_hints(self, question: Question) -> tuple[str, ...]:
        """Less those that quote one of the sentences."""
        if not self._said:
            return question.hints
        quoted = quotes_in(question)
        return tuple(hint for hint in question.hints if hint not in quoted or not self.on_quote(quoted[hint]))

    def on_quote(self, quote: frozenset[str]) -> bool:
        return any(share(quote, said) >= 0.9 for said in self._said)

    def on_sentences(self, evidence: Iterable[Evidence]) -> bool:
        """Whether a fact from one of them was corrected or rejected."""
        return any(item.text in self._sentences for item in evidence)

    def on_fact(self, fact: Fact) -> bool:
        return fact.id in self._facts

    def on_question(self, question: Question) -> bool:
        """One with facts answers for those alone, and a guiding question only points at its sentences."""
        quotes = not (question.facts or question.anchor)
        return not self._facts.isdisjoint(question.all_facts) or (quotes and self.on_sentences(question.evidence))


def quotes_in(question: Question) -> dict[str, frozenset[str]]:
    """For each hint that quotes the book beyond what the question itself says, the stems of the quotation."""
    quoted = {hint: stems(hint.partition("“")[2]) for hint in question.hints if "“" in hint}
    own = stems(f"{question.question} {question.answer} {question.explanation}") if quoted else frozenset()
    return {hint: quote for hint, quote in quoted.items() if len(quote) >= 4 and len(quote - own) >= 2}


def _repeats(other: Fact, old: Fact, new: Fact | None) -> bool:
    """ "Lowers blood glucose" is a fact of insulin, and also stands in each of its definitions.

    `new` is None for a fact that was rejected. That is mostly for a misreading, so only a definition's twin counts.
    """
    mine, theirs = stems(other.end), stems(old.end)
    if max(share(mine, theirs), share(theirs, mine)) < 0.8:
        return False
    if new is None:
        return old.relation == other.relation == "definition"
    still_holds = mine <= stems(new.end) and _sense(replace(new, end=old.end)) == _sense(old)
    return _sense(new) != _sense(old) and not still_holds


def _sense(fact: Fact) -> object:
    """Most changes of relation only file the same words under another heading."""
    return fact.start, fact.end, fact.negated, fact.qualifier, fact.relation in ("lack", "not")
