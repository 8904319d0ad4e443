"""Plans for the writer: the sentences worth a question, each with the phrase to ask for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from askmap.core.records import Evidence, Phrase, PhraseRole, Sentence
from askmap.core.text import FUNCTION_WORDS, is_balanced, share, stems, tokens
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.plans import Plan, sentence_topic

EXPLAINING: tuple[PhraseRole, ...] = ("reason", "purpose", "means")
_MAX_WORDS = 24
_LEAST_CHANCE = 0.15
# "Survived the war to die in exile" tells what came next, and not why.
_OUTCOME = r"\b(?:(?:survived|lived|awoke|grew up)(?: \w+){0,4},?|only) "
_NUMBER = r"(?:\$?\d[\d,.]*|one|two|three|four|five|six|seven|eight|nine|ten|twelve|half)"
_ROLES: dict[PhraseRole, str] = {
    "reason": r"(?:\w+ly |in part )?(?:because|due to|since|as a result of|fearing|believing) .+",
    "purpose": r"(?:in order |so as |in an? (?:effort|attempt) )?to (?!the |an? |[A-Z\d]).+|so that .+",
    "means": r"by \w+ing .+|through .+ .+",
    "quantity": rf"(?:\w+ly |about |over |more than |up to )?{_NUMBER}(?: ?(?:%|°\w)|(?: (?!of\b|and\b)[\w/]+){{0,3}})",
    "subject": r"(?:[Tt]he )?[A-Z][\w.’'-]*(?:(?: (?:of|and|de|von|van|the))* [A-Z\d][\w.’'-]*)*",
}


Picks = dict[Evidence, list[tuple[str, float]]]
"""For a sentence: its short key and its open key, each with the probability that a teacher would ask for it."""


def to_ask_about(concept_map: ConceptMap, sentences: Iterable[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if concept_map.book.blocks[sentence.block].form != "box"]


def pick_keys(concept_map: ConceptMap, sentences: Iterable[Sentence], models: Models) -> Picks:
    book = concept_map.book
    open_to_it = [sentence for sentence in sentences if sentence.claim]
    picks = models.pick_keys([(book.section[item.subsection].title, item.claim or "") for item in open_to_it])
    return dict(zip((sentence.evidence for sentence in open_to_it), picks, strict=True))


def plan_sentences(concept_map: ConceptMap, picks: Picks, worth: dict[str, float]) -> Iterator[Plan]:
    for evidence, (short, long) in picks.items():
        sentence = concept_map.sentence_at[evidence]
        # A sentence that defines a term is asked about through that definition, unless it also explains.
        defines = evidence in concept_map.defining
        if long[1] >= _LEAST_CHANCE and (phrase := _open_key(long[0], sentence, concept_map)):
            plan = _planner(sentence, long[1], worth)
            if phrase.role in EXPLAINING:
                yield plan("explanation", phrase.text, turn=1, phrase=phrase, form="written")
            elif not defines:
                yield plan("short-answer", phrase.text, turn=1, phrase=phrase, form="written")
        if short[1] >= _LEAST_CHANCE and not defines and (phrase := _as_phrase(short[0], sentence, concept_map)):
            yield from _for_short_key(_planner(sentence, short[1], worth), phrase, sentence, concept_map)


def _planner(sentence: Sentence, chance: float, worth: dict[str, float]) -> partial[Plan]:
    terms = tuple(name for name in sentence.terms if name in worth)
    value = 0.2 + 0.3 * chance + 0.3 * sentence.score + 0.2 * max((worth[name] for name in terms), default=0.4)
    topics = (sentence_topic(sentence.text),)
    return partial(Plan, terms=terms, worth=value, topics=topics, sentences=(sentence,), chance=chance)


def _for_short_key(plan: partial[Plan], phrase: Phrase, sentence: Sentence, concept_map: ConceptMap) -> Iterator[Plan]:
    yield plan("short-answer", phrase.text, turn=3, phrase=phrase, form="written")
    if phrase.role not in ("term", "subject"):
        return
    yield plan("multiple-choice", phrase.text, turn=2, phrase=phrase, form="written")
    if sentence.statement:
        name = _term_for(phrase.text, sentence, concept_map)
        yield plan("cloze", phrase.text, turn=4, terms=(name,) if name else (), phrase=phrase, form="gap")


def _open_key(span: str, sentence: Sentence, concept_map: ConceptMap) -> Phrase | None:
    """The parse knows better than the picker where a reason, a purpose or a means ends."""
    mine = stems(span)
    phrase = next((item for item in sentence.phrases if share(mine, stems(item.text)) >= 0.6), None)
    phrase = phrase or _as_phrase(span, sentence, concept_map)
    if phrase and phrase.text.startswith("to ") and re.search(f"{_OUTCOME}$", sentence.plain.partition(phrase.text)[0]):
        return None
    return phrase if phrase and phrase.role in (*EXPLAINING, "object") else None


def named(phrase: str, names: Sequence[str], concept_map: ConceptMap) -> str | None:
    """The one of these key terms that the phrase is."""
    bare = tokens(re.sub(r"^(an?|the) ", "", phrase, flags=re.I))
    return next((name for name in names if bare in map(tokens, concept_map.terms[name].names)), None)


def _term_for(phrase: str, sentence: Sentence, concept_map: ConceptMap) -> str | None:
    return named(phrase, [name for name in sentence.terms if name in concept_map.terms], concept_map)


def _as_phrase(span: str, sentence: Sentence, concept_map: ConceptMap) -> Phrase | None:
    """The picker's span as whole words, unless it is cut off in the middle of a phrase."""
    claim = sentence.claim or ""
    before, found, after = claim.partition(span.strip(" ,.;:") or " ")
    whole = re.split(r"[^\w-]", before)[-1] + found + re.split(r"[^\w-]", after)[0] if found.strip() else ""
    # Outside a list, what follows ", and" is another clause.
    text = re.sub(r"^([^,]+), (?:and|but) .*", r"\1", whole)
    if not stems(text) or not is_balanced(text) or len(text.split()) > _MAX_WORDS or re.search("[;:—]", text):
        return None
    if text.split()[-1].lower() in FUNCTION_WORDS - {"it", "them", "itself", "themselves", "i"}:
        return None
    # After a comma, "so that" gives a result and no purpose. "And had stayed" runs on into another clause.
    if (f", {text}" in claim and text.startswith("so that")) or re.match(
        r"(?:to|by|through) .* and (?:had|has|was|were|is|are) ", text
    ):
        return None
    # "From temperance to abolition" is a range, and its ends are no list.
    if f"from {text}" in claim and " to " in text:
        return None
    first = text.split()[0]
    if claim.startswith(text) and first[1:].islower() | (first == "A") and concept_map.index.is_common(first):
        text = text[0].lower() + text[1:] if not re.match(r"(?!The )\w+ [A-Z]", text) else text
    if _term_for(text, sentence, concept_map):
        return Phrase(text, "term")
    return Phrase(text, next((role for role, form in _ROLES.items() if re.fullmatch(form, text)), "object"))
