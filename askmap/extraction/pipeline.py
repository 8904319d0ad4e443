"""Run the extractors over a book, and merge what they find."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from askmap.core.book import Book, Role
from askmap.core.records import Evidence, Fact, Sentence, Term
from askmap.extraction.anaphora import is_anaphor
from askmap.extraction.causes import find_causes
from askmap.extraction.claims import Claim, joined
from askmap.extraction.clauses import reporting_verb
from askmap.extraction.definitions import explains, find_definitions
from askmap.extraction.facts import FactReader
from askmap.extraction.glosses import find_glosses
from askmap.extraction.kinds import kind_of
from askmap.extraction.lexicon import Lexicon
from askmap.extraction.meanings import first_statement, read_meaning, take_apart
from askmap.extraction.merging import Sourced, merge
from askmap.extraction.names import alias_after, read_entry
from askmap.extraction.phrases import find_phrases, is_anecdote
from askmap.extraction.placing import Placer
from askmap.extraction.proper_names import People
from askmap.extraction.qualifiers import qualifier
from askmap.extraction.relations import read_predicate
from askmap.extraction.screening import screen
from askmap.extraction.sentences import Analyser, ParsedSentence, parse_sentences
from askmap.extraction.standalone import assertions, general_claim, stands_alone
from askmap.extraction.syntax import SUBJECTS
from askmap.extraction.terms import LIKELY_SCORE, KeyTerms, find_terms
from askmap.readers import ListedTerm


@dataclass(frozen=True)
class Extraction:
    terms: list[Term]
    facts: list[Fact]
    sentences: list[Sentence]


def extract(book: Book, analyser: Analyser, listed: Sequence[ListedTerm] = ()) -> Extraction:
    parsed = parse_sentences(book, analyser)
    lexicon = Lexicon(parsed)
    _mend_openings(parsed, lexicon)
    key_terms = find_terms(book, parsed, listed, lexicon, analyser)
    terms = key_terms.by_id
    asserted = list(assertions(parsed))
    stating = list(compress(parsed, asserted))
    definitions = list(_glossary_definitions(book, listed, Placer(book, parsed), key_terms, lexicon))
    definitions += [Sourced(claim, *_source(sentence)) for sentence in stating for claim in _definitions(sentence)]
    defined = {(source.claim.start, source.evidence): source.claim.end for source in definitions}
    sources = list(_analyse(definitions, terms, analyser, lexicon))
    genera = defaultdict(set)
    for source in sources:
        genera[source.claim.start].add(source.claim.wording.genus)
    reader = FactReader(terms, genera, lexicon)
    views = list(reader.follow(stating))
    wanting = (view for view in views if _could_give_a_fact(view.sentence) and reader.needs_roles(view))
    analyser.label([view.sentence.parse for view in wanting], "Labelling roles")
    for view in views:
        sentence = view.sentence
        for claim in (*reader.read(view), *_other_names(sentence, terms)):
            meaning = defined.get((claim.start, sentence.evidence))
            # "Is the study of life" would only say the definition again.
            if not (meaning and claim.relation == "has-property" and meaning[:20] in claim.end):
                sources.append(Sourced(claim, *_source(sentence)))
    terms = _spoken_of(terms, {source.claim.start for source in sources}, parsed)
    people = People(parsed, lexicon).by_sentence()
    sentences = [
        _record(sentence, book, terms, lexicon, people.get(sentence.position, ()), asserted=flag)
        for sentence, flag in zip(parsed, asserted, strict=True)
    ]
    facts = screen(
        merge(sources, terms, key_terms.index, parsed), {term.term: term for term in terms.values()}, sentences
    )
    first = {fact.start: fact.end for fact in reversed(facts) if fact.relation == "definition"}
    return Extraction([replace(term, definition=first.get(term.term)) for term in terms.values()], facts, sentences)


def _mend_openings(parsed: list[ParsedSentence], lexicon: Lexicon) -> None:
    """The tagger takes the "Job" of "Job stress ..." for a name, and it would keep its capital in a question."""
    for first in (sentence.parse.words[0] for sentence in parsed):
        opens_common_noun = first.dep == "compound" and first.head is not None and first.head.text.islower()
        if first.tag == "NNP" and opens_common_noun and lexicon.is_common(first.text):
            first.tag = "NN"


def _source(sentence: ParsedSentence) -> tuple[Evidence, Role]:
    return sentence.evidence, sentence.block.role


def _spoken_of(terms: dict[str, Term], starts: set[str], parsed: list[ParsedSentence]) -> dict[str, Term]:
    """A phrase that is only perhaps a key term stays one if the text says something of it."""
    kept = {id: term for id, term in terms.items() if id in starts or term.score >= LIKELY_SCORE}
    for sentence in parsed:
        sentence.mentions = [mention for mention in sentence.mentions if mention.term in kept]
    return kept


def _definitions(sentence: ParsedSentence) -> list[Claim]:
    if not sentence.mentions or reporting_verb(sentence.parse):
        return []
    claims = [
        Claim(mention.term, "definition", meaning, "definition", qualifier=limit)
        for mention, meaning, limit in find_definitions(sentence)
    ]
    unexplained = [item for item in sentence.mentions if item.bold and all(item.term != c.start for c in claims)]
    return claims + [claim for mention in unexplained for claim in find_glosses(sentence, mention)]


def _could_give_a_fact(sentence: ParsedSentence) -> bool:
    """Only a clause whose subject, object or agent may be a key term is worth the labeller's time."""
    return any(
        word.dep in SUBJECTS and (is_anaphor(word) or word.lower == "this") for word in sentence.parse.words
    ) or any(
        mention.bold
        or mention.head.dep in (*SUBJECTS, "poss", "conj")
        or mention.head.child("relcl", "acl")
        or (mention.head.dep == "dobj" and mention.head.tag == "NNP")
        or (mention.head.head and mention.head.head.lower in ("by", "from"))
        for mention in sentence.mentions
    )


def _other_names(sentence: ParsedSentence, terms: dict[str, Term]) -> Iterator[Claim]:
    text = sentence.parse.text
    for mention in sentence.mentions:
        alias = alias_after(text[mention.start : mention.end], text[mention.end :])
        if alias in terms[mention.term].aliases:
            yield Claim(mention.term, "same-as", alias, "definition")


def _glossary_definitions(
    book: Book, listed: Sequence[ListedTerm], placer: Placer, terms: KeyTerms, lexicon: Lexicon
) -> Iterator[Sourced]:
    """A definition in the teacher's list comes first, and is its own evidence."""
    entries: list[tuple[str | None, str, str, str, str | None]]
    entries = [(terms.index.get(read_entry(item.term).name), item.term, item.definition, "", None) for item in listed]
    entries += [
        (id, block.headword or "", block.text, block.section, block.place_at(0)) for block, id in terms.entries.items()
    ]
    for id, headword, text, section, place in entries:
        meaning = first_statement(read_entry(headword, text).meaning, lexicon)
        if id and meaning and not meaning.lower().startswith(("see ", "same as ")):
            evidence = Evidence(placer.place(id, section or None) or book.sections[0].id, f"{headword}: {text}", place)
            yield Sourced(Claim(id, "definition", meaning, "definition"), evidence, "glossary")


def _analyse(
    definitions: list[Sourced], terms: dict[str, Term], analyser: Analyser, lexicon: Lexicon
) -> Iterator[Sourced]:
    """Each definition with its wording, then the facts inside it: its class, and what that does."""
    read = [read_meaning(source.claim.end, terms[source.claim.start], lexicon) for source in definitions]
    parses = [first for (_, first), *_ in analyser.parse([meaning.carrier for meaning in read], "Parsing definitions")]
    analyser.label([parse for parse in parses if re.search(r" (that|which) ", parse.text)], "Labelling definitions")
    for source, meaning, parse in zip(definitions, read, parses, strict=True):
        claim = source.claim
        wording, head = take_apart(meaning, parse, terms[claim.start], lexicon, from_glossary=source.role == "glossary")
        yield replace(source, claim=replace(claim, wording=wording))
        if head and (kind := kind_of(parse, head)):
            yield replace(source, claim=replace(claim, relation="is-a", end=kind, extractor="is-a"))
        verb = head.child("relcl") if head and wording.trait else None
        if head and verb and verb.lemma != "be":
            limit = joined(claim.qualifier, qualifier(parse, verb, None))
            for inner in read_predicate(parse, verb, head):
                yield replace(source, claim=replace(inner, start=claim.start, qualifier=limit))


def _record(
    sentence: ParsedSentence,
    book: Book,
    terms: dict[str, Term],
    lexicon: Lexicon,
    people: tuple[str, ...],
    *,
    asserted: bool,
) -> Sentence:
    text = general_claim(sentence) if asserted else None
    claim = text if text and not is_anecdote(sentence) else None
    return Sentence(
        section=book.home(sentence.evidence.section),
        subsection=sentence.evidence.section,
        block=sentence.block_index,
        text=sentence.evidence.text,
        place=sentence.evidence.place,
        plain=sentence.parse.text,
        role=sentence.block.role,
        claim=claim,
        people=people,
        statement=text if text and stands_alone(sentence, terms, lexicon) else None,
        links=tuple(find_causes(sentence.parse)) if claim else (),
        terms=tuple(dict.fromkeys(terms[mention.term].term for mention in sentence.mentions)),
        marked=tuple(dict.fromkeys(terms[mention.term].term for mention in sentence.mentions if mention.bold)),
        introduces=tuple(
            dict.fromkeys(
                terms[mention.term].term
                for mention in sentence.mentions
                if mention.bold and explains(sentence, mention)
            )
        ),
        phrases=tuple(phrase for phrase in find_phrases(sentence) if phrase.text.lower() in claim.lower())
        if claim
        else (),
    )
