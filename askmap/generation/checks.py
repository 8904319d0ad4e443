"""The checks that need no model. Each returns True for a question that must go."""

import re
from collections.abc import Callable

from askmap.core.text import share, stem_list, stems, words, wordset
from askmap.extraction.citations import POINTER
from askmap.extraction.qualifiers import HEDGES
from askmap.generation.drafts import Draft
from askmap.generation.leaks import leaked

# A question may name the kind of thing that it asks for.
_ASKING_WORDS = stems("term name type kind called purpose according happens process used")
_DENIALS = wordset("not no never cannot without neither nor t")
_LIMITS = (HEDGES | wordset("can may might could some most many few only")) - {
    "always",
    "commonly",
    "necessarily",
}
_LEANS = re.compile(
    r"\b(this|these|here|the (latter|former|above|following|author|text|passage|study(?! of)|experiment|researchers))\b",
    re.I,
)
_OPENS_WITH_PRONOUN = re.compile(r"^(\w+ ){1,4}(he|she|it|they|his|her|its|their|them|him)\b")


def _is_neural(draft: Draft) -> bool:
    return draft.question.source == "neural"


def malformed(draft: Draft) -> bool:
    question, answer = draft.question.question, draft.question.answer
    unbalanced = any(
        text.count(left) != text.count(right) for text in (question, answer) for left, right in ("()", "“”")
    )
    if unbalanced or len(question.split()) > 50 or len(answer.split()) > 60:
        return True
    if not _is_neural(draft):
        return False
    spoken = words(question)
    runs = list(zip(spoken, spoken[1:], spoken[2:], strict=False))
    return (
        not re.fullmatch(r"[^?<;:]*\b([Ww]h(at|ich|o|om|y|ere|en)|[Hh]ow)\b[^?<;:]*\?", question)
        or not 4 <= len(spoken) <= 32
        or len(set(runs)) < len(runs)
    )


def needs_context(draft: Draft) -> bool:
    question = draft.question
    if POINTER.search(question.question) or POINTER.search(question.answer):
        return True
    if _is_neural(draft):
        return bool(_LEANS.search(question.question) or _OPENS_WITH_PRONOUN.match(question.question))
    # A glossary's "these vessels" may point inside its own entry; running text's seldom does.
    return question.kind != "definition" and bool(re.search(r"\bthis\b", question.question))


def gives_away(draft: Draft) -> bool:
    question = draft.question
    if draft.key_term is None:
        hidden = stems(question.answer) - leaked(question.answer, question.question)
        if question.kind == "hint":
            return not hidden
        return not hidden or len(hidden) < (0.6 if _is_neural(draft) else 0.4) * len(stems(question.answer))
    if any(
        stems(alias) and leaked(alias, question.question) == stems(alias) for alias in draft.key_term.names
    ):
        return True
    clues = leaked(question.answer, question.question)
    if question.choices:
        # A word that the stem shares with the key is no clue if most choices have it.
        return any(sum(clue in stems(choice) for choice in question.choices) < 3 for clue in clues)
    # "Which stimulus ...?" may ask for "neutral stimulus", but "Which neutral thing ...?" may not.
    order = stem_list(question.answer)
    return bool(clues - {order[0] if " of " in question.answer else order[-1]}) if order else False


def assumes(draft: Draft) -> bool:
    """A written question must add nothing to its sentence, and drop no denial or hedge."""
    if not _is_neural(draft):
        return False
    question = draft.question
    asked, said = set(words(question.question)), set(words(draft.source))
    added = (
        stems(question.question)
        - leaked(question.question, draft.source)
        - _ASKING_WORDS
        - _irregular(draft.source)
    )
    clause = re.split(
        r"[;:]|, (?:which|but|while|whereas|although)\b",
        draft.source.partition(draft.plan.key)[0] or draft.source,
    )
    dropped = (
        (
            set(words(clause[-1] if draft.source.find(draft.plan.key) > 0 else clause[0]))
            & (_DENIALS | _LIMITS)
        )
        - asked
        - set(words(question.answer))
    )
    return bool(added or dropped or (asked & (_DENIALS | _LIMITS)) - said)


def _irregular(sentence: str) -> frozenset[str]:
    """The bare forms of the sentence's verbs: "fought" becomes "fight" after "did"."""
    from lemminflect import getAllLemmas

    return stems(
        " ".join(
            lemma for word in words(sentence) for lemma in getAllLemmas(word, upos="VERB").get("VERB", ())
        )
    )


def vague(draft: Draft) -> bool:
    """Too little is left in the question to single out its answer."""
    question = draft.question
    content = stems(question.question) - _ASKING_WORDS - stems("refers matches definition given describes")
    if _is_neural(draft):
        rest = stems(draft.source) - stems(question.answer)
        return len(content) < (4 if draft.key_term else 3) or (
            share(rest, content) < 0.45 and len(content) < 6
        )
    return draft.key_term is not None and len(content) < (
        2 if question.choices else 4 if question.kind == "cloze" else 3
    )


CHECKS: dict[str, Callable[[Draft], bool]] = {
    "malformed": malformed,
    "needs-context": needs_context,
    "gives-away": gives_away,
    "assumes": assumes,
    "vague": vague,
}


def first_failure(draft: Draft) -> str | None:
    return next((name for name, fails in CHECKS.items() if fails(draft)), None)
