"""Run the extractors over a book, and merge what they find."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from askmap.core.book import Book, Role
from askmap.core.ids import fact_id
from askmap.core.records import NO_WORDING, Evidence, Fact, Sentence, Term
from askmap.extraction.definitions import explains, find_definitions
from askmap.extraction.lexicon import Lexicon
from askmap.extraction.meanings import first_statement, read_meaning, take_apart
from askmap.extraction.mentions import TermIndex
from askmap.extraction.names import read_entry
from askmap.extraction.phrases import find_phrases
from askmap.extraction.placing import Placer
from askmap.extraction.qualifiers import qualifier
from askmap.extraction.relations import Claim, find_claims, kind_of, read_predicate
from askmap.extraction.sentences import ParsedSentence, ParseTexts, parse_sentences
from askmap.extraction.standalone import assertions, statement
from askmap.extraction.terms import find_terms
from askmap.readers import ListedTerm


@dataclass(frozen=True)
class Extraction:
    terms: list[Term]
    facts: list[Fact]
    sentences: list[Sentence]


@dataclass(frozen=True)
class _Sourced:
    claim: Claim
    evidence: Evidence
    role: Role


def extract(book: Book, parse_texts: ParseTexts, listed: Sequence[ListedTerm] = ()) -> Extraction:
    parsed = parse_sentences(book, parse_texts)
    lexicon = Lexicon(parsed)
    terms, index = find_terms(book, parsed, listed, lexicon)
    definitions = list(_glossary_definitions(book, listed, Placer(book, parsed), index, lexicon))
    claims, sentences = [], []
    for sentence, asserted in zip(parsed, assertions(parsed), strict=True):
        if asserted:
            source = sentence.evidence, sentence.block.role
            claims += [_Sourced(claim, *source) for claim in find_claims(sentence)]
            definitions += [
                _Sourced(Claim(mention.term, "definition", meaning, qualifier=limit), *source)
                for mention, meaning, limit in find_definitions(sentence)
            ]
        sentences.append(_record(sentence, book, terms, lexicon, asserted=asserted))
    facts = _merge([*_analyse(definitions, terms, parse_texts, lexicon), *claims], terms, index)
    first = {fact.start: fact.end for fact in reversed(facts) if fact.relation == "definition"}
    return Extraction([replace(term, definition=first.get(term.term)) for term in terms.values()], facts, sentences)


def _glossary_definitions(
    book: Book, listed: Sequence[ListedTerm], placer: Placer, index: TermIndex, lexicon: Lexicon
) -> Iterator[_Sourced]:
    """A definition in the teacher's list comes first, and is its own evidence."""
    entries = [(item.term, item.definition, "") for item in listed]
    entries += [
        (block.headword, block.text, block.section)
        for block in book.blocks
        if block.role == "glossary" and block.headword
    ]
    for headword, text, section in entries:
        entry = read_entry(headword, text)
        meaning = first_statement(entry.meaning, lexicon)
        if (id := index.get(entry.name)) and meaning and not meaning.lower().startswith(("see ", "same as ")):
            evidence = Evidence(placer.place(id, section or None) or book.sections[0].id, f"{headword}: {text}")
            yield _Sourced(Claim(id, "definition", meaning), evidence, "glossary")


def _analyse(
    definitions: list[_Sourced], terms: dict[str, Term], parse_texts: ParseTexts, lexicon: Lexicon
) -> Iterator[_Sourced]:
    """Each definition with its wording, then the facts inside it: its class, and what that does."""
    read = [read_meaning(source.claim.end, terms[source.claim.start], lexicon) for source in definitions]
    parses = parse_texts([meaning.carrier for meaning in read], "Parsing definitions")
    for source, meaning, ((_, parse), *_) in zip(definitions, read, parses, strict=True):
        claim = source.claim
        wording, head = take_apart(meaning, parse, terms[claim.start], lexicon, from_glossary=source.role == "glossary")
        yield replace(source, claim=replace(claim, wording=wording))
        if head and (kind := kind_of(parse, head)):
            yield replace(source, claim=replace(claim, relation="is-a", end=kind))
        verb = head.child("relcl") if head and wording.trait else None
        if head and verb and verb.lemma != "be":
            limit = "; ".join(filter(None, [claim.qualifier, qualifier(parse, verb, None)])) or None
            for relation, end, negated, _ in read_predicate(parse, verb, head):
                yield replace(source, claim=Claim(claim.start, relation, end, negated, limit))


def _merge(sources: list[_Sourced], terms: dict[str, Term], index: TermIndex) -> list[Fact]:
    facts: dict[str, Fact] = {}
    for source in sources:
        claim, start = source.claim, terms[source.claim.start].term
        id = fact_id(claim.start, claim.relation, claim.end, negated=claim.negated, qualifier=claim.qualifier)
        if known := facts.get(id):
            evidence = tuple(dict.fromkeys([*known.evidence, source.evidence]))
            facts[id] = replace(
                known, evidence=evidence, wording=claim.wording if known.wording == NO_WORDING else known.wording
            )
        elif index.get(claim.end) != claim.start:
            named = dict.fromkeys(terms[found].term for found, _, _ in index.find(claim.end) if found != claim.start)
            facts[id] = Fact(
                id,
                start,
                claim.relation,
                claim.end,
                claim.negated,
                claim.qualifier,
                (source.evidence,),
                source.role,
                tuple(named),
                claim.wording,
            )
    return list(facts.values())


def _record(
    sentence: ParsedSentence, book: Book, terms: dict[str, Term], lexicon: Lexicon, *, asserted: bool
) -> Sentence:
    alone = statement(sentence, terms, lexicon) if asserted else None
    return Sentence(
        section=book.home(sentence.evidence.section),
        subsection=sentence.evidence.section,
        block=sentence.block_index,
        text=sentence.evidence.text,
        plain=sentence.parse.text,
        role=sentence.block.role,
        statement=alone,
        terms=tuple(dict.fromkeys(terms[mention.term].term for mention in sentence.mentions)),
        marked=tuple(dict.fromkeys(terms[mention.term].term for mention in sentence.mentions if mention.bold)),
        introduces=tuple(
            dict.fromkeys(
                terms[mention.term].term
                for mention in sentence.mentions
                if mention.bold and explains(sentence, mention)
            )
        ),
        phrases=tuple(phrase for phrase in find_phrases(sentence) if phrase.text.lower() in alone.lower())
        if alone
        else (),
    )
