"""Plans for the writer: the sentences worth a question, each with the phrase to ask for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from askmap.core.records import Evidence, Phrase, PhraseRole, Sentence
from askmap.core.text import FUNCTION_WORDS, is_balanced, stems, tokens, words
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.entropy import LogEntropy
from askmap.planner.plans import Plan, sentence_topic

EXPLAINING: tuple[PhraseRole, ...] = ("reason", "purpose", "means")
_LIST = re.compile(r"(?:[^,]{1,40}, ){2,}(?:and|or) [^,]{1,40}")
_MAX_WORDS = 24
_NUMBER = r"(?:\$?\d[\d,.]*|one|two|three|four|five|six|seven|eight|nine|ten|twelve|half)"
_ROLES: dict[PhraseRole, str] = {
    "reason": r"(?:\w+ly |in part )?(?:because|due to|since|as a result of|fearing|believing) .+",
    "purpose": r"(?:in order |so as |in an? (?:effort|attempt) )?to (?!the |an? |[A-Z\d]).+|so that .+",
    "means": r"by \w+ing .+|through .+ .+",
    "quantity": rf"(?:\w+ly |about |over |more than |up to )?{_NUMBER}(?: ?(?:%|°\w)|(?: (?!of\b|and\b)[\w/]+){{0,3}})",
    "subject": r"(?:[Tt]he )?[A-Z][\w.’'-]*(?:(?: (?:of|and|de|von|van|the))* [A-Z\d][\w.’'-]*)*",
}


@dataclass(frozen=True)
class Gates:
    """How sure the picker must be. The writer is slow, so it gets only the likeliest sentences."""

    for_a_cloze: float = 0.5
    for_the_writer: float = 0.8
    for_any_phrase: float = 0.99


GATES = Gates()
Picks = dict[Evidence, tuple[str, float]]
"""For a sentence: the phrase to ask for, and the probability that a teacher would ask."""


def pick_keys(concept_map: ConceptMap, sentences: Iterable[Sentence], models: Models) -> Picks:
    book = concept_map.book
    open_to_it = [sentence for sentence in sentences if sentence.claim and book.blocks[sentence.block].form != "box"]
    picks = models.pick_keys([(book.section[item.subsection].title, item.claim or "") for item in open_to_it])
    return dict(zip((sentence.evidence for sentence in open_to_it), picks, strict=True))


def plan_sentences(concept_map: ConceptMap, picks: Picks, worth: dict[str, float], gates: Gates) -> Iterator[Plan]:
    entropy = LogEntropy(concept_map.sentences)
    for evidence, (span, chance) in picks.items():
        sentence = concept_map.sentence_at[evidence]
        terms = tuple(name for name in sentence.terms if name in worth)
        weight = max((worth[name] for name in terms), default=0.4)
        value = 0.3 + 0.3 * chance + 0.2 * sentence.score + 0.2 * weight
        topics = (sentence_topic(sentence.text),)
        plan = partial(Plan, terms=terms, worth=value, topics=topics, sentences=(sentence,), chance=chance)
        picked = _as_phrase(span, sentence, concept_map) if chance >= gates.for_a_cloze else None
        reasons = [phrase for phrase in sentence.phrases if phrase.role in EXPLAINING]
        if picked and picked.role in EXPLAINING:
            reasons = [next((phrase for phrase in reasons if picked.text in phrase.text), picked)]
        # A sentence without a key term or a person is most often a passing example.
        has_topic = bool(terms or sentence.people)
        if reasons and has_topic and chance >= (gates.for_a_cloze if sentence.statement else gates.for_the_writer):
            yield plan("explanation", reasons[0].text, turn=1, phrase=reasons[0], form="written")
        # A sentence that defines a term is asked about through that definition.
        if picked is None or sentence.evidence in concept_map.defining:
            continue
        is_named = picked.role in ("term", "subject")
        # Of a term, a sentence says too little to show that its siblings are wrong. What one name did, no other did.
        is_name = is_named and bool(re.match(r"(?:[Tt]he )?[A-Z]", picked.text))
        # Any other phrase can be asked for in so many ways that the picker must be all but certain.
        is_closed = is_named or picked.role == "quantity" or bool(_LIST.fullmatch(picked.text))
        is_open = picked.role == "object" and has_topic and bool(sentence.statement) and chance >= gates.for_any_phrase
        if is_open or (is_closed and chance >= gates.for_the_writer):
            yield plan("short-answer", picked.text, turn=3, phrase=picked, form="written")
            if is_name:
                yield plan("multiple-choice", picked.text, turn=2, phrase=picked, form="written")
        if is_named and sentence.statement:
            name = named(picked.text, terms, concept_map)
            gapped = partial(plan, terms=(name,) if name else (), phrase=picked, form="gap")
            if is_name:
                yield gapped("multiple-choice", f"gap for {picked.text}", turn=2)
            yield gapped("cloze", picked.text, turn=4)
        elif sentence.statement and (sure := [name for name in terms if concept_map.terms[name].origin != "found"]):
            name = max(sure, key=lambda name: entropy.weight(name, sentence.section))
            phrase = Phrase(concept_map.terms[name].spelling, "term")
            yield plan("cloze", phrase.text, turn=6, terms=(name,), phrase=phrase, form="term gap")


def named(phrase: str, names: Sequence[str], concept_map: ConceptMap) -> str | None:
    """The one of these key terms that the phrase is."""
    bare = tokens(re.sub(r"^(an?|the) ", "", phrase, flags=re.I))
    return next((name for name in names if bare in map(tokens, concept_map.terms[name].names)), None)


def _as_phrase(span: str, sentence: Sentence, concept_map: ConceptMap) -> Phrase | None:
    """The picker's span as whole words, unless it is cut off in the middle of a phrase."""
    claim = sentence.claim or ""
    found = re.search(rf"[\w-]*{re.escape(span.strip(' ,.;:'))}[\w-]*", claim)
    text = found[0] if found else ""
    if not stems(text) or not is_balanced(text) or len(text.split()) > _MAX_WORDS or re.search("[;:—]", text):
        return None
    if words(text)[-1] in FUNCTION_WORDS - {"it", "them", "itself", "themselves", "i"}:
        return None
    # After a comma, "so that" gives a result and no purpose. "And had stayed" runs on into another clause.
    if (f", {text}" in claim and text.startswith("so that")) or re.match(
        r"(?:to|by|through) .* and (?:had|has|was|were|is|are) ", text
    ):
        return None
    first = text.split()[0]
    if claim.startswith(text) and first[1:].islower() | (first == "A") and concept_map.is_common(first):
        text = text[0].lower() + text[1:] if not re.match(r"(?!The )\w+ [A-Z]", text) else text
    if named(text, [name for name in sentence.terms if name in concept_map.terms], concept_map):
        return Phrase(text, "term")
    return Phrase(text, next((role for role, form in _ROLES.items() if re.fullmatch(form, text)), "object"))
