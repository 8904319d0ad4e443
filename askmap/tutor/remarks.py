"""What the tutor says of an answer: praise, correction, and how two terms differ."""

import re

from askmap.core.leaks import leaked
from askmap.core.text import capitalise, listed, share, stems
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
    "repeated": "You have that part already.",
    "number": "That’s not the right number.",
}
_MOSTLY, _CLAIM_WORDS = 0.7, 30
_HOW = {
    "choice": "Give the letter of one choice.",
    "yes-no": "Answer yes or no.",
    "matching": "Give each number a letter, as in “1B 2A”.",
}


def _one_of(wordings: tuple[str, ...], turn: int) -> str:
    return wordings[turn % len(wordings)]


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def sentence(text: str) -> str:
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
        return f"{opening} {sentence(item.explanation) if item.explanation else f'The model answer is “{item.key}”.'}"
    return _joined(opening, item.explanation) if item.form == "yes-no" and item.key == "No" else opening


def correction(card: Card, judgement: Judgement, attempt: Attempt, glossary: Glossary, turn: int) -> str:
    """It never gives the key away."""
    item, rival = card.item, judgement.rival
    if item.pairs and (done := matched(judgement.kept)):
        left = listed([f"“{term}”" for place, (term, _) in enumerate(item.pairs) if place not in done])
        return f"You have {len(done)} of {len(item.pairs)}. That leaves {left}."
    if item.pairs:
        return "None of those pairs is right."
    if judgement.fault in _FAULTS:
        return _FAULTS[judgement.fault]
    if judgement.verdict == "partial":
        return _one_of(_PARTIAL, turn) if item.form == "open" else "That’s only part of it."
    if rival in attempt.rivals:
        return "We have ruled that one out."
    if rival and card.subject and judgement.fault == "described":
        return f"That describes {named(glossary.map.terms[rival])}, not {named(card.subject)}."
    if rival and item.choices:
        return _joined(_one_of(_WRONG, turn), why_not(card, rival) * (len(item.choices) > 2))
    return (rival and _contrast(card, rival, attempt, glossary)) or _one_of(_WRONG, turn)


def _contrast(card: Card, rival: str, attempt: Attempt, glossary: Glossary) -> str:
    item, terms = card.item, glossary.map.terms
    statement = glossary.statement(rival) or _of_person(rival, item, glossary)
    secret = leaked(item.key, statement) - stems(item.stem) - stems(rival)
    if card.subject and rival in terms:
        opening = f"You’re thinking of {named(terms[rival])}, not {named(card.subject)}."
        # A definition that has most of the key's words would be the key.
        return opening if 2 * len(secret) > len(stems(item.key)) else _joined(opening, statement)
    if not statement or secret:
        return ""
    wanted = "" if attempt.rivals or ";" in statement else _wanted(card, glossary)
    return "Not that one. " + (f"{statement.rstrip('.')}, whereas {wanted}." if wanted else sentence(statement))


def _of_person(name: str, item: Item, glossary: Glossary) -> str:
    """What the section says of them, if they are its subject and it is short."""
    claim = glossary.mistakes.people(item).get(name, "")
    return claim if claim.startswith(name) and len(claim.split()) <= _CLAIM_WORDS else ""


def _wanted(card: Card, glossary: Glossary) -> str:
    """What the key means, if that can be said without naming it."""
    if not card.key_term or card.key_term.term not in glossary.mistakes.meanings:
        return ""
    fact = glossary.map.definitions[card.key_term.term][0]
    meaning = re.split(r";|,? \(?(?:also|sometimes|often) (?:called|known)", fact.wording.object or fact.end)[0]
    if any(leaked(name, meaning) - stems(card.item.stem) for name in card.item.answers):
        return ""
    return f"I’m asking about {meaning}" if fact.wording.object else f"the term I’m after means “{meaning}”"


def assertion(card: Card, attempt: Attempt, glossary: Glossary) -> str:
    """The answer, and how it differs from the term that the learner last took for it."""
    item = card.item
    if item.pairs:
        pairs = (f"{term} with {letter(item.descriptions.index(meaning))}" for term, meaning in item.pairs)
        return _joined(f"Match {listed(list(pairs))}.", item.explanation)
    if item.form == "open":
        told = sentence(item.explanation) if item.explanation else f"The answer is “{item.key.rstrip('.')}”."
    else:
        mark = f"{letter(item.options.index(item.key))}, " if item.form == "choice" else ""
        key = item.key.lower() if item.form == "yes-no" else f"“{item.key.rstrip('.')}”"
        is_restated = mark and stems(item.key) <= stems(item.explanation)
        told = _joined(f"The answer is {mark.rstrip(', ') if is_restated else mark + key}.", item.explanation)
    other = glossary.statement(attempt.confused) if attempt.confused and card.term else ""
    if other and not stems(other) <= stems(told):
        is_name = glossary.map.terms[attempt.confused].is_name or other.startswith(attempt.confused)
        return f"{told} By contrast, {other if is_name else other[0].lower() + other[1:]}"
    return told


def before_assertion(feedback: str, told: str) -> str:
    """The feedback, less what the assertion is about to say."""
    opening, _, rest = feedback.partition(". ")
    return f"{opening}." if rest and share(stems(rest), stems(told)) > _MOSTLY else feedback


def going_back(missed: int, *, is_same: bool) -> str:
    """Opens the second round. `is_same` says that its question is the one that was just discussed."""
    if is_same:
        return "Now once more, on your own."
    return f"Let’s go back to the one{'s' * (missed > 1)} that gave trouble."


def model_answer(item: Item) -> str:
    return f"I can’t tell whether that is right. The model answer is: “{capitalise(item.key.rstrip('.'))}.”"
