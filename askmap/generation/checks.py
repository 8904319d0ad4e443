"""The checks that need no model. Each returns True for a question that must go."""

import re
from collections.abc import Callable

lazy from lemminflect import getAllLemmas

from askmap.core.leaks import leaked
from askmap.core.records import PhraseRole
from askmap.core.text import is_balanced, share, stem_list, stems, words, wordset
from askmap.extraction.citations import POINTER
from askmap.extraction.classes import class_of
from askmap.extraction.qualifiers import HEDGES
from askmap.generation.drafts import Draft

# A question may name the kind of thing that it asks for.
ASKING_WORDS = stems("""
    term name type kind called purpose happens process used effect result function role differ according goal
    known refers describes matches definition given following
""")
DENIALS = wordset("not no never cannot without neither nor t")
LIMITS = (HEDGES | wordset("can may might could some most many few only")) - {"always", "commonly", "necessarily"}
_LEANS = re.compile(
    r"\b(this|these|here|the (latter|former|above|following|author|text|passage))\b"
    r"|\bthe (case )?(study(?! of)|experiment|researchers)\b",
    re.I,
)
_KEY_LEANS = re.compile(r"\b(this|these|those|here|such an?|the (latter|former|same))\b", re.I)
_OPENS_WITH_PRONOUN = re.compile(r"^(\w+ ){1,4}(he|she|it|they|his|her|its|their|them|him)\b")
_DEFINES = re.compile(r"\b(called|known as|refers? to|referred to|termed|defined|means|(is|are|was|were) (an?|the))\b")
_UNFINISHED_REASON = re.compile(r"\w+ (if|when|besides|although|while|as|once|unlike)\b[^,]*$")
_UNNAMED_PARTS = re.compile(r"(various|several|many|multiple|a number|two|three|four|five)\b")
_WHAT = (
    r"(?:(?:to|in|on|from|with|into|by|of|at|during|through|according to) )?(?:what|which|who|whom|where|how many)\b"
)
_ECHOES = re.compile(
    r"(?:\w+ )?what (?!(?:is|are|was|were|do|does|did|can|may|happens)\b)\w+ .*\b(?:do|does|did|are|is)\b", re.I
)
_FRAME = "(?:according to|in|during|after|before|by|unlike|when|if|under|for|among|from|at)"
# How a question must open, for each role of its answer.
_OPENINGS: dict[PhraseRole, str] = {
    "reason": "why ",
    "purpose": "(?:why|for what purpose|what (?:is|was) the (?:purpose|goal|function|aim)) ",
    "means": "how ",
    "object": f"(?:{_WHAT}|how|why|when)",
    "quantity": f"(?:{_WHAT}|how|about how|when)",
    "subject": _WHAT,
    "term": _WHAT,
}


def _is_neural(draft: Draft) -> bool:
    return draft.question.source == "neural"


def malformed(draft: Draft) -> bool:
    question, answer = draft.question.question, draft.question.answer
    longest = 36 if draft.plan.facts and draft.plan.form != "contextual" else 50
    if not (is_balanced(question) and is_balanced(answer)) or len(question.split()) > longest or "<unk>" in question:
        return True
    if len(answer.split()) > 60 and not draft.question.pairs:
        return True
    if draft.plan.phrase is None or not _is_neural(draft):
        return not question.endswith(("?", ".", ".”")) or _is_unmended(draft)
    spoken = words(question)
    runs = list(zip(spoken, spoken[1:], spoken[2:], strict=False))
    return (
        not re.fullmatch(
            rf"(?:{_FRAME} [^?,]+, )?{_OPENINGS[draft.plan.phrase.role]}[^?<;:]*\?",
            question,
            re.I,
        )
        or (spoken[0] == "why" and (spoken[-1] == "called" or bool(_UNFINISHED_REASON.match(answer))))
        or not 4 <= len(spoken) <= 32
        or len(set(runs)) < len(runs)
        or (spoken[0] == "where" and spoken[-1] not in ("located", "found", "stored", "occur", "place"))
        # "What rate does heat reduce?" only echoes the noun of its key.
        or (draft.plan.phrase.role == "object" and _ECHOES.match(question) is not None)
        or (draft.plan.phrase.role in ("reason", "purpose", "means") and spoken[-1] in ("as", "to", "of", "by", "with"))
    )


def _is_unmended(draft: Draft) -> bool:
    """A glossary's shorthand in quotation marks, or a "what" left in place, which the rewriter could not mend."""
    text = draft.question.question
    return bool(re.search(r"^What term matches.*(;|\w/\w)", text)) or (text.endswith(" what?") and draft.stiff)


def garbled(draft: Draft) -> bool:
    """The writer may move a clause of its sentence, but words stitched together in a new order say something new."""
    if not _is_neural(draft):
        return False
    clauses = [stem_list(clause) for clause in re.split("[,;:—]", draft.source)]
    said, openers = [stem for clause in clauses for stem in clause], {clause[0] for clause in clauses if clause}
    asked = stem_list(
        re.sub(
            rf"^{_WHAT} (?:\w+ ){{1,2}}(?=is |are |do |does |did |was |were )", "", draft.question.question, flags=re.I
        )
    )
    before, _, after = draft.source.partition(draft.plan.key)
    if draft.plan.phrase and draft.plan.phrase.role == "object" and set(asked) & stems(after) - stems(before):
        return True
    position, jumps = -1, 0
    for stem in (stem for stem in asked if stem in said and stem not in ASKING_WORDS):
        if stem in said[position + 1 :]:
            position = said.index(stem, position + 1)
        else:
            position = said.index(stem)
            jumps += 1 if stem in openers else 2
    return jumps > 1


def leans(question: str) -> bool:
    return bool(_LEANS.search(question) or _OPENS_WITH_PRONOUN.match(question))


def needs_context(draft: Draft) -> bool:
    question = draft.question
    if POINTER.search(question.question) or POINTER.search(question.answer):
        return True
    if _is_neural(draft):
        return leans(question.question) or bool(_KEY_LEANS.search(question.answer))
    # A glossary's "these vessels" may point inside its own entry; running text's seldom does.
    return question.kind not in ("definition", "matching") and bool(
        re.search(r"\bthis\b|_ are those\b", question.question)
    )


def gives_away(draft: Draft) -> bool:
    question = draft.question
    if question.kind in ("comparison", "matching", "causal-chain"):
        return False
    if question.kind == "verification":
        # "Is an ascribed status one that is ascribed at birth?" is settled by its words, and so is its denial.
        described, names = draft.plan.facts[-(question.answer == "No")].end, draft.plan.terms
        shared = stems(names[0]) & stems(names[-1]) if len(names) > 1 else frozenset()
        return any(leaked(name, described) - shared for name in names)
    if question.kind == "forced-choice":
        stem = question.question.rpartition(":")[0]
        return len({leaked(choice, stem) for choice in question.choices}) > 1
    if draft.plan.form in ("function", "meaning"):
        if len(question.answer) > 1.35 * max(len(choice) for choice in question.choices if choice != question.answer):
            return True
        echoes = [leaked(draft.plan.terms[0], choice) for choice in question.choices]
        return any(sum(clue in echo for echo in echoes) < 3 for clue in leaked(draft.plan.terms[0], question.answer))
    if draft.key_term is None:
        hidden = stems(question.answer) - leaked(question.answer, question.question)
        if question.kind == "hint":
            return not hidden or bool(leaked(question.answer, question.terms[0]))
        if question.kind == "definition" and _restates(question.terms[0], question.answer):
            return len(hidden) < 3
        return not hidden or len(hidden) < (0.75 if _is_neural(draft) else 0.3) * len(stems(question.answer))
    if any(stems(alias) and leaked(alias, question.question) == stems(alias) for alias in draft.key_term.names):
        return True
    clues = leaked(question.answer, question.question)
    if question.choices:
        # A word that the stem shares with the key is no clue if most choices have it.
        return any(sum(clue in stems(choice) for choice in question.choices) < 3 for clue in clues)
    # "Which blood cell ...?" may ask for "red blood cell", but "Which red thing ...?" may not.
    order = stem_list(question.answer)
    from_the_head = order if " of " in question.answer else order[::-1]
    return clues != frozenset(from_the_head[: len(clues)]) or len(clues) > max(1, len(order) // 2)


def _restates(term: str, meaning: str) -> bool:
    """Whether the meaning repeats most of the term's own modifiers: "olfactory receptor: an olfactory cell"."""
    modifiers = frozenset(stem_list(term)[:-1])
    return share(modifiers, leaked(term, meaning)) > 0.5


def assumes(draft: Draft) -> bool:
    """A written question must add nothing to its sentence, and drop no denial or hedge of its clause."""
    if not _is_neural(draft):
        return False
    question = draft.question
    asked, said = set(words(question.question)), set(words(draft.source))
    given = f"{draft.context} {draft.source}"
    # "Which law ...?" only says what kind of thing the key is.
    unframed = re.sub(r"^Which (\w+)", lambda match: "" if class_of(match[1]) else match[0], question.question)
    added = stems(unframed) - stems(given) - ASKING_WORDS - bare_verbs(given)
    clauses = re.split(r"[;:]|, (?:which|but|while|whereas|although|and)\b", draft.source)
    clause = max(clauses, key=lambda clause: len(stems(clause) & stems(question.question)))
    dropped = (set(words(clause)) & (DENIALS | LIMITS)) - asked - set(words(draft.plan.key))
    # "What is the term for ...?" assumes that the sentence defines its key.
    invents_a_definition = "term" in asked - said and not _DEFINES.search(draft.source)
    return bool(added or dropped or invents_a_definition or (asked & (DENIALS | LIMITS)) - said)


def bare_verbs(sentence: str) -> frozenset[str]:
    """The bare forms of the sentence's verbs: "fought" becomes "fight" after "did"."""
    return stems(
        " ".join(lemma for word in words(sentence) for lemma in getAllLemmas(word, upos="VERB").get("VERB", ()))
    )


def vague(draft: Draft) -> bool:
    """Too little is left in the question to single out its answer."""
    question = draft.question
    content = stems(question.question) - ASKING_WORDS
    if _is_neural(draft):
        is_open = re.match(r"(various|several|many|other|different|a number|a variety)\b", question.answer)
        kept = share(stems(draft.source) - stems(question.answer), content)
        return bool(is_open) or len(content) < (3 if question.typed else 2) or (len(content) < 4 and kept < 0.55)
    if question.kind in ("forced-choice", "matching"):
        return False
    if draft.key_term is None:
        return (
            len(content) < 4
            if question.typed
            else question.kind == "hint" and bool(_UNNAMED_PARTS.match(question.answer))
        )
    only_its_class = not question.choices and any(content <= stems(fact.wording.kind) for fact in draft.plan.facts)
    return only_its_class or len(content) < (3 if question.choices else 4)


CHECKS: dict[str, Callable[[Draft], bool]] = {
    "malformed": malformed,
    "garbled": garbled,
    "needs-context": needs_context,
    "gives-away": gives_away,
    "assumes": assumes,
    "vague": vague,
}


def first_failure(draft: Draft) -> str | None:
    return next((name for name, fails in CHECKS.items() if fails(draft)), None)
