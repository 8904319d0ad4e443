"""Gather key terms from the teacher's list, the glossary and bold text, and merge their names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from askmap.core.book import Book, Span
from askmap.core.ids import term_id
from askmap.core.records import Origin, Term
from askmap.core.text import FUNCTION_WORDS, tokens, wordset
from askmap.extraction.inflection import inflections, lemma
from askmap.extraction.lexicon import Lexicon
from askmap.extraction.mentions import TermIndex, find_mentions
from askmap.extraction.names import Entry, alias_after, read_entry
from askmap.extraction.naming import introduced_names
from askmap.extraction.placing import Placer
from askmap.extraction.sentences import Mention, ParsedSentence
from askmap.extraction.syntax import is_past
from askmap.extraction.usage import find_spelling, find_usage
from askmap.readers import ListedTerm

_SCORES: dict[Origin, float] = {"user": 1.0, "glossary": 0.95, "marked": 0.8, "found": 0.5}
_LABELS = wordset("""
    note notes tip warning caution example examples step answer solution question hint important remember figure
    table definition summary source exercise not never always all only no yes true false
""")
# Textbooks mark a term every 10 to 40 sentences. With far fewer, askmap looks for terms itself.
_SENTENCES_A_TERM = 50


@dataclass
class _Draft:
    name: str
    origin: Origin
    section: str | None
    aliases: list[str] = field(default_factory=list)
    uses: list[tuple[ParsedSentence, Mention]] = field(default_factory=list)


class _Collector:
    def __init__(self) -> None:
        self.drafts: dict[str, _Draft] = {}
        self.index = TermIndex()

    def add(self, entry: Entry, origin: Origin, section: str | None) -> str:
        id = self.index.get(entry.name) or term_id(
            " ".join(tokens(lemma(entry.name))), "abbreviation" * entry.name.isupper()
        )
        draft = self.drafts.setdefault(id, _Draft(entry.name, origin, section))
        draft.section = draft.section or section
        # In lower case, so that a capital from a heading or a sentence's start does not hide the term.
        for name in (entry.name, *entry.forms, *inflections(entry.name)):
            self.index.add(name if name[:2].isupper() or len(name) == 1 else name.lower(), id)
        return id

    def add_aliases(self, id: str, aliases: Sequence[str]) -> None:
        draft = self.drafts[id]
        for alias in aliases:
            if lemma(alias) not in map(lemma, (draft.name, *draft.aliases)):
                draft.aliases.append(alias)
                for name in (alias, *inflections(alias)):
                    self.index.add(name, id)

    def add_span(self, sentence: ParsedSentence, span: Span, origin: Origin) -> None:
        words = sentence.parse.between(*span)
        start = words[1].start if len(words) > 1 and words[0].lower in ("a", "an", "the") else span[0]
        entry = read_entry(sentence.parse.text[start : span[1]])
        id = self.add(entry, origin, sentence.evidence.section)
        alias = alias_after(entry.name, sentence.parse.text[span[1] :])
        self.add_aliases(id, [*entry.aliases, *filter(None, [alias])])


def find_terms(
    book: Book, sentences: Sequence[ParsedSentence], listed: Sequence[ListedTerm], lexicon: Lexicon
) -> tuple[dict[str, Term], TermIndex]:
    """The terms by id, and an index of their names. Fills in each sentence's mentions."""
    collector = _Collector()
    entries: list[tuple[Entry, Origin, str | None]] = [
        (read_entry(item.term, item.definition), "user", None) for item in listed
    ]
    entries += [
        (read_entry(block.headword, block.text), "glossary", block.section)
        for block in book.blocks
        if block.role == "glossary" and block.headword
    ]
    # Every headword first, so that no alias takes the name of a term with an entry of its own.
    added = [(collector.add(entry, origin, section), entry) for entry, origin, section in entries if entry.name]
    for id, entry in added:
        collector.add_aliases(id, entry.aliases)
    for sentence in sentences:
        for span in sentence.bold:
            if _is_term(sentence, span):
                collector.add_span(sentence, span, "marked")
    if len(collector.drafts) * _SENTENCES_A_TERM < len(sentences):
        for sentence, span in introduced_names(sentences):
            collector.add_span(sentence, span, "found")
            sentence.bold.append(span)
    _add_abbreviations(collector, sentences)
    for sentence in sentences:
        sentence.mentions = find_mentions(sentence, collector.index)
        for mention in sentence.mentions:
            collector.drafts[mention.term].uses.append((sentence, mention))
    in_past = _sections_in_past(book, sentences)
    placer, terms = Placer(book, sentences), {}
    for id, draft in collector.drafts.items():
        section = placer.place(id, draft.section)
        terms[id] = _finish(id, draft, section, lexicon, past=book.chapter(section or "") in in_past)
    return terms, collector.index


def _is_term(sentence: ParsedSentence, span: Span) -> bool:
    """Bold also marks emphasis, labels such as "Note:", and whole lines."""
    text, words = sentence.parse.text[slice(*span)], sentence.parse.between(*span)
    content = [word for word in words if any(map(str.isalpha, word.text)) and word.lower not in FUNCTION_WORDS]
    return (
        bool(content)
        and len(text.strip("().: ")) > 1
        and len(text.split()) <= 7
        and len(text) < len(sentence.parse.text) - 3
        and not all(word.lower in _LABELS for word in content)
        and not all(word.tag.startswith("RB") or word.tag in ("MD", "DT") for word in content)
        and not any(
            word.tag in ("VBZ", "VBP", "MD") and word.child("nsubj") in words
            for word in words
            if word.lemma in ("be", "have")
        )
    )


def _add_abbreviations(collector: _Collector, sentences: Sequence[ParsedSentence]) -> None:
    for sentence in sentences:
        text = sentence.parse.text
        if "(" in text or "called" in text or "known as" in text:
            for id, start, end in list(collector.index.find(text)):
                alias = alias_after(text[start:end], text[end:])
                # Further in, "also called" may rename a longer phrase that only ends with the term.
                opens = text[:start].lower() in ("", "a ", "an ", "the ")
                longer = "".join(text[:start].split()[-1:]) + " " + text[start:end]
                if alias and (opens or (text[end:].startswith(f" ({alias})") and not _spans_more(alias, longer))):
                    collector.add_aliases(id, [alias])


def _spans_more(abbreviation: str, longer: str) -> bool:
    """Whether it has the initials of the term and the word before: "messenger RNA (mRNA)" is not RNA."""
    return abbreviation[0].lower() == longer[0].lower() and longer.split()[0] not in FUNCTION_WORDS


def _sections_in_past(book: Book, sentences: Sequence[ParsedSentence]) -> set[str]:
    """The chapters that are told in the past tense, as history is."""
    tenses: dict[str, Counter[bool]] = defaultdict(Counter)
    for sentence in sentences:
        root = sentence.parse.root
        tenses[book.chapter(sentence.evidence.section)][is_past(root)] += 1
    return {chapter for chapter, counts in tenses.items() if counts[True] > 2 * counts[False]}


def _finish(id: str, draft: _Draft, section: str | None, lexicon: Lexicon, *, past: bool) -> Term:
    written = [(sentence.parse.text[mention.start : mention.end], mention) for sentence, mention in draft.uses]
    name = find_spelling(draft.name, draft.uses, lexicon)
    known = {tokens(text) for text in (name, *draft.aliases)}
    forms: dict[tuple[str, ...], str] = {}
    for text, mention in written:
        if tokens(text) not in known:
            forms.setdefault(tokens(text), text if mention.start or not name.islower() else text.lower())
    usage = find_usage(name, draft.uses, past=past)
    return Term(
        id,
        name,
        tuple(draft.aliases),
        origin=draft.origin,
        score=_SCORES[draft.origin],
        forms=tuple(forms.values()),
        section=section,
        usage=usage,
    )
