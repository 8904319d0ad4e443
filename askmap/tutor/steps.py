"""The ladder as it is climbed: a question's hints, fitted to what the learner has tried."""

import re

from askmap.core.leaks import leaked
from askmap.core.text import FUNCTION_WORDS, listed, stems
from askmap.generation.cues import with_gaps
from askmap.tutor.choices import letter, matched
from askmap.tutor.glossary import Card
from askmap.tutor.state import Attempt
from askmap.tutor.turns import Move

RUNGS: tuple[Move, ...] = ("pump", "hint", "prompt")
_PUMP = re.compile(r"What do you (?:remember from (“.*”)|know about this so far)\?")
_AGAIN = ("and have another go", "then try again", "and try once more")
_MORE = ("What can you add?", "What else does a full answer need?", "What more can you say?")


def step(card: Card, attempt: Attempt, move: Move, turn: int) -> str | None:
    """What to say on this rung, or None if it has nothing to add. `turn` varies the wording."""
    item = card.item
    if move == "pump":
        return _pump(card, attempt, turn)
    is_teachers = card.question.source == "teacher"
    if item.form == "choice" and len(item.choices) > 2 and not (is_teachers and item.hints):
        return _rule_out(card, attempt)
    written = [hint for hint in item.hints if not _PUMP.fullmatch(hint)]
    own = " ".join(written[:1] if move == "hint" else written[1:])
    if item.form == "matching":
        return _connect(card, attempt, own)
    if item.form == "yes-no":
        return f"{own} {'Then answer' if move == 'hint' else 'So'}: yes or no?" if own else None
    if item.form == "choice":
        return (own if own.endswith("?") else f"{own} Then choose.") if own else None
    # A written hint may hold back just what the learner has given.
    return _gapped(card, move, attempt.kept) if attempt.kept or not own else own


def _pump(card: Card, attempt: Attempt, turn: int) -> str:
    item = card.item
    if attempt.kept:
        return "Try the others again." if item.pairs else _MORE[turn % len(_MORE)]
    title = next((match[1] for hint in item.hints if (match := _PUMP.fullmatch(hint))), None)
    if not item.hints and item.sections and not leaked(item.key, item.sections[-1].title):
        title = f"“{item.sections[-1].title}”"
    ending = _AGAIN[turn % len(_AGAIN)] if attempt.answers else "and give your best guess"
    return f"Think back to {title}, {ending}." if title else "What do you remember about it? Even a part will help."


def _rule_out(card: Card, attempt: Attempt) -> str | None:
    choices = card.item.choices
    left = [index for index, choice in enumerate(choices) if choice.text not in attempt.rivals]
    wrong = [index for index in left if not choices[index].is_right]
    said = ""
    if len(wrong) > 1:
        out = min(wrong, key=lambda index: not why_not(card, choices[index].text))
        attempt.rivals.append(choices[out].text)
        left.remove(out)
        said = f"You can rule out {letter(out)}. {why_not(card, choices[out].text)}".strip() + " "
    elif attempt.narrowed:
        return None
    attempt.narrowed = len(left) == 2
    return f"{said}That leaves {listed([letter(index) for index in left])}. Which is it?"


def why_not(card: Card, text: str) -> str:
    """What a wrong choice really is, unless that names the key."""
    feedback = next((choice.feedback for choice in card.item.choices if choice.text == text), "")
    names = [card.item.key, *card.question.accepted_answers]
    return "" if any(name.lower().rstrip(".") in feedback.lower() for name in names) else feedback


def _connect(card: Card, attempt: Attempt, written: str) -> str | None:
    item, done = card.item, matched(attempt.kept)
    left = [place for place in range(len(item.pairs)) if place not in done]
    if written and not done:
        return written
    if len(left) < 3:
        was_said, attempt.narrowed = attempt.narrowed, True
        marks = sorted(letter(item.descriptions.index(item.pairs[place][1])) for place in left)
        return None if was_said else f"That leaves {listed(marks)}. Which goes with “{item.pairs[left[0]][0]}”?"
    term, description = item.pairs[left[0]]
    attempt.kept = " ".join(map(str, sorted({*done, left[0]})))
    return f"“{term}” goes with {letter(item.descriptions.index(description))}. Now match the rest."


def _gapped(card: Card, move: Move, kept: str) -> str | None:
    """The key, with gaps for the longest of the words that are still wanted."""
    key = card.item.key
    words = [word for word in re.findall(r"[^\W_]+(?:['’-]\w+)*", key) if word.lower() not in FUNCTION_WORDS]
    given = stems(f"{card.item.stem} {kept}")
    words = sorted((word for word in words if not stems(word) <= given), key=len, reverse=True)
    is_short = card.item.form == "typed" or len(words) < 3
    held = words if is_short else words[: (2 * len(words) + 2) // 3]
    first, second = (with_gaps(key, held, letters=letters) for letters in ((1, 3) if is_short else (0, 2)))
    if first == key or (move == "prompt" and second == first):
        return None
    return f"The answer goes like this: “{first}”" if move == "hint" else f"Fill in the gaps: “{second}”"
