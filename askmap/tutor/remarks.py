"""What the tutor says of an answer: praise, correction, and how two terms differ."""

import re

from askmap.core.leaks import leaked
from askmap.core.text import capitalise, listed, stems
from askmap.export.items import Item
from askmap.templates.definitions import named
from askmap.tutor.choices import letter, matched
from askmap.tutor.glossary import Card, Glossary, name_words
from askmap.tutor.replies import plain_words
from askmap.tutor.state import Attempt
from askmap.tutor.steps import why_not
from askmap.tutor.turns import Fault, Judgement

_RIGHT = ("Right.", "Yes, that’s it.", "Correct.", "Good.", "That’s right.")
_HELPED = ("Now you have it.", "That’s it.", "Yes, you got there.")
_RECALLED = ("Right, you have it this time.", "Good, that one has stuck.", "Yes, that’s it now.")
_WRONG = ("That’s not it.", "No, not that.", "That isn’t what I’m after.")
_PARTIAL = ("That’s part of it.", "True so far.", "That’s a start.")
_UNKNOWN = ("That’s all right.", "No problem.", "Let’s work it out.")
_FAULTS: dict[Fault, str] = {
    "several": "That’s more than one answer, and I need just one.",
    "echo": "That only repeats the question.",
    "unlisted": "That isn’t the one.",
    "number": "That’s not the right number.",
}
_HOW = {
    "choice": "Give the letter of one choice.",
    "yes-no": "Answer yes or no.",
    "matching": "Give each number a letter, as in “1B 2A”.",
}


def _one_of(wordings: tuple[str, ...], turn: int) -> str:
    return wordings[turn % len(wordings)]


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _sentence(text: str) -> str:
    return text if text.rstrip("”").endswith((".", "?", "!")) else f"{text}."


def how_to_answer(item: Item) -> str:
    return _HOW.get(item.form, "Type your answer.")


def reassurance(turn: int) -> str:
    return _one_of(_UNKNOWN, turn)


def praise(card: Card, reply: str, attempt: Attempt, *, again: bool, turn: int) -> str:
    """With the book's wording, where the learner's was another."""
    item, said = card.item, " ".join(plain_words(reply))
    opening = _one_of(_HELPED if attempt.is_helped else _RECALLED if again else _RIGHT, turn)
    if item.form == "typed" and not any(" ".join(name_words(name)) in said for name in item.answers):
        return f"{opening} The book has “{item.key}”."
    if item.form == "open" and not stems(item.key) <= stems(reply):
        return f"{opening} {_sentence(item.explanation) if item.explanation else f'The model answer is “{item.key}”.'}"
    return _joined(opening, item.explanation) if item.form == "yes-no" and item.key == "No" else opening


def correction(card: Card, judgement: Judgement, attempt: Attempt, glossary: Glossary, turn: int) -> str:
    """It never gives the key away."""
    item, rival = card.item, judgement.rival
    if item.pairs and (done := matched(judgement.kept)):
        left = listed([f"“{term}”" for place, (term, _) in enumerate(item.pairs) if place not in done])
        return f"You have {len(done)} of {len(item.pairs)}. That leaves {left}."
    if judgement.verdict == "partial":
        return _one_of(_PARTIAL, turn)
    if judgement.fault in _FAULTS:
        return _FAULTS[judgement.fault]
    if rival in attempt.rivals:
        return "We have ruled that one out."
    if rival and item.choices:
        return _joined(_one_of(_WRONG, turn), why_not(card, rival) * (len(item.choices) > 2))
    return (rival and _contrast(card, rival, attempt, glossary)) or _one_of(_WRONG, turn)


def _contrast(card: Card, rival: str, attempt: Attempt, glossary: Glossary) -> str:
    item, terms = card.item, glossary.map.terms
    statement = glossary.statement(rival) or glossary.mistakes.people(item).get(rival, "")
    secret = leaked(item.key, statement) - stems(item.stem) - stems(rival)
    if card.subject and rival in terms:
        opening = f"You’re thinking of {named(terms[rival])}, not {named(card.subject)}."
        # A definition that has most of the key's words would be the key.
        return opening if 2 * len(secret) > len(stems(item.key)) else _joined(opening, statement)
    if not statement or secret:
        return ""
    meaning = glossary.mistakes.meanings.get(card.key_term.term, "") if card.key_term else ""
    meaning = re.split(r";| \(|,? (?:also|sometimes|often) (?:called|known)", meaning)[0]
    is_safe = not any(leaked(name, meaning) - stems(item.stem) for name in item.answers)
    wanted = f"The term I’m after means “{meaning}”." if meaning and is_safe and not attempt.rivals else ""
    return _joined("Not that one.", _sentence(statement), wanted)


def assertion(card: Card, attempt: Attempt, glossary: Glossary) -> str:
    """The answer, and how it differs from the term that the learner last took for it."""
    item = card.item
    if item.pairs:
        pairs = (f"{term} with {letter(item.descriptions.index(meaning))}" for term, meaning in item.pairs)
        return _joined(f"Match {listed(list(pairs))}.", item.explanation)
    if item.form == "open":
        told = _sentence(item.explanation) if item.explanation else f"The answer is “{item.key.rstrip('.')}”."
    else:
        mark = f"{letter(item.options.index(item.key))}, " if item.form == "choice" else ""
        key = item.key.lower() if item.form == "yes-no" else f"“{item.key.rstrip('.')}”"
        told = _joined(f"The answer is {mark}{key}.", item.explanation)
    other = glossary.statement(attempt.confused) if attempt.confused and card.term else ""
    if other and not stems(other) <= stems(told):
        is_name = glossary.map.terms[attempt.confused].is_name or other.startswith(attempt.confused)
        return f"{told} By contrast, {other if is_name else other[0].lower() + other[1:]}"
    return told


def model_answer(item: Item) -> str:
    return f"I can’t tell whether that is right. The model answer is: “{capitalise(item.key.rstrip('.'))}.”"
