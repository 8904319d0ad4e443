"""Read the facts of each sentence in turn, with the sentence before it in view."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from askmap.core.parse import Word
from askmap.core.records import Term
from askmap.core.text import wordset
from askmap.extraction.anaphora import is_anaphor, resolve
from askmap.extraction.claims import Claim, joined, not_in
from askmap.extraction.clauses import Clause, as_condition, asserted_clauses, clause_text
from askmap.extraction.complements import complement, span
from askmap.extraction.glosses import find_other_name, find_remarks
from askmap.extraction.kinds import find_kinds
from askmap.extraction.lexicon import Lexicon
from askmap.extraction.links import find_links, find_nominals, links_need_roles
from askmap.extraction.qualifiers import narrowing, qualifier
from askmap.extraction.relations import read_predicate
from askmap.extraction.sentences import Mention, ParsedSentence
from askmap.extraction.standalone import is_example, leans
from askmap.extraction.subjects import is_general, named_in, subject_nouns
from askmap.extraction.syntax import SUBJECTS, is_past, main_clauses, subject_of
from askmap.extraction.wording import wording_of

_RESULT = re.compile(r"(As a result|Consequently|As a consequence), ")
_NEXT = re.compile(r"(Next|Then|After that|Subsequently),? ")
_POINTS_BACK = re.compile(
    r"\b(this|these|those|that (case|time|point|day|year|purpose|reason|end)|here|such an?|example)\b"
    r"|\bthe (same|other|latter|former|following)\b"
    r"|^(when|if|once|after|before) (it|he|she|they)\b.*\b(it|them)$"
)
_EFFECTS = wordset("has-consequence enable")


@dataclass(frozen=True, slots=True)
class InView:
    """A sentence, the one that it follows, and those of its clauses that may tell of a key term."""

    sentence: ParsedSentence
    previous: ParsedSentence | None
    clauses: Sequence[Clause]


class FactReader:
    """`genera` gives, for a term's id, the nouns by which the book defines it."""

    def __init__(self, terms: Mapping[str, Term], genera: Mapping[str, set[str]], lexicon: Lexicon) -> None:
        self._terms, self._genera, self._lexicon = terms, genera, lexicon
        self._antecedents: dict[Word, Word] = {}
        self._homes: dict[Word, tuple[ParsedSentence, Mention]] = {}

    def follow(self, sentences: Iterable[ParsedSentence]) -> Iterator[InView]:
        """Go through the asserted sentences in the book's order. This needs no roles."""
        previous, has_term = None, False
        for sentence in sentences:
            if not previous or previous.block is not sentence.block or previous.position != sentence.position - 1:
                previous, has_term = None, False
            self._homes |= {mention.head: (sentence, mention) for mention in sentence.mentions}
            self._resolve(sentence, previous)
            # Every claim starts at a key term of this sentence, or of those that lead up to it.
            if has_term := has_term or bool(sentence.mentions):
                clauses = asserted_clauses(sentence.parse)
                yield InView(sentence, previous, [item for item in clauses if not self._is_one_case(sentence, item)])
            previous = sentence

    def needs_roles(self, view: InView) -> bool:
        """False only where `read` would find the same without them."""
        return links_need_roles(view.sentence, view.clauses) or any(
            clause.verb.lemma != "be" and (clause.subject.lower == "this" or any(self._starts(view.sentence, clause)))
            for clause in view.clauses
        )

    def read(self, view: InView) -> list[Claim]:
        sentence, previous = view.sentence, view.previous
        claims = [*find_kinds(sentence), *find_nominals(sentence)]
        for mention in sentence.mentions:
            claims += [*find_remarks(sentence, mention), *find_other_name(sentence, mention)] if mention.bold else []
        for clause in view.clauses:
            claims += [*self._about_subject(sentence, clause), *find_links(sentence, clause)]
            claims += self._across(sentence, clause, previous) if previous and not clause.limits else ()
        return [claim for claim in claims if not _POINTS_BACK.search(claim.qualifier or "")]

    def _resolve(self, sentence: ParsedSentence, previous: ParsedSentence | None) -> None:
        marked = {
            mention.head: self._genera.get(mention.term, ())
            for mention in (previous.mentions if previous else [])
            if mention.bold
        }
        for word in sentence.parse.words:
            if word.dep in SUBJECTS and is_anaphor(word):
                found = resolve(
                    word, sentence.parse, previous.parse if previous else None, self._antecedents, marked, marked
                )
                if found:
                    self._antecedents[word] = self._antecedents.get(found, found)

    def _is_one_case(self, sentence: ParsedSentence, clause: Clause) -> bool:
        """An example, or what "would" happen, tells of one case and not of the term."""
        supposed = any(word.lower == "would" for word in clause.verb.having("aux")) and not is_past(sentence.parse.root)
        return supposed or (is_example(sentence.parse.text) and not sentence.bold)

    def _starts(self, sentence: ParsedSentence, clause: Clause) -> Iterator[tuple[ParsedSentence, Mention]]:
        """The key terms that the subject names or stands for, each with the sentence that names it."""
        nouns = subject_nouns(sentence.parse, clause)
        for noun in nouns:
            names = list(named_in(sentence, noun)) if len(nouns) == 1 and not self._is_marked(noun) else []
            if names:
                yield sentence, names[0]
                continue
            found = self._antecedents.get(noun) if is_anaphor(noun) else noun
            if found in self._homes and found and (found is noun or not found.child("conj")):
                home, mention = self._homes[found]
                if is_general(self._terms[mention.term], home.parse, mention, clause.verb, self._lexicon):
                    yield home, mention

    def _is_marked(self, noun: Word) -> bool:
        return noun in self._homes and self._homes[noun][1].bold

    def _about_subject(self, sentence: ParsedSentence, clause: Clause) -> Iterator[Claim]:
        parse, verb = sentence.parse, clause.verb
        for home, mention in self._starts(sentence, clause):
            for claim in read_predicate(parse, verb, clause.subject, [other.head for other in sentence.mentions]):
                if verb.tag == "VBG" and not verb.child("aux") and claim.relation not in _EFFECTS:
                    continue
                # "Most pathogens are fungi" gives no class of pathogens.
                if claim.relation == "is-a" and mention.head.head is verb and narrowing(home.parse, mention):
                    claim = replace(claim, relation="has-property", end=span(parse, verb, complement(parse, verb)))
                own = not_in(claim.end, qualifier(parse, verb, None))
                limits = [*clause.limits, *narrowing(home.parse, mention), *own]
                simple = home is sentence and not clause.limits and mention.head is clause.subject
                yield replace(
                    claim,
                    start=mention.term,
                    qualifier=joined(*limits),
                    wording=wording_of(parse, verb, mention, claim) if simple else claim.wording,
                    earlier=() if home is sentence else (home.evidence,),
                )
                if claim.relation == "is-a" and not claim.negated:
                    for adjective in self._lexicon.qualities(verb.child("attr")):
                        yield Claim(mention.term, "has-property", adjective, "adjective", qualifier=joined(*limits))

    def _across(self, sentence: ParsedSentence, clause: Clause, previous: ParsedSentence) -> Iterator[Claim]:
        """ "This causes ...", "As a result, ..." and "Next, ..." lean on the whole sentence before."""
        parse, verb = sentence.parse, clause.verb
        is_next, is_this, is_result = _NEXT.match(parse.text), clause.subject.lower == "this", _RESULT.match(parse.text)
        before = list(main_clauses(previous.parse)) if is_next or is_this or is_result else []
        subject = subject_of(before[0]) if len(before) == 1 and verb is parse.root else None
        condition = as_condition(previous.parse, before[0], subject) if subject else None
        # The condition must be the whole sentence, or "this" may mean the part that was cut.
        if not subject or not condition or not previous.parse.text.rstrip(".").endswith(condition[-12:]):
            return
        earlier, own = (previous.evidence,), qualifier(parse, verb, None)
        if is_next:
            for claim in self._about_subject(sentence, clause):
                if claim.relation in ("has-property", "function", "direction"):
                    end = f"{claim.end} after {condition.removeprefix('when ')}"
                    yield Claim(claim.start, "after", end, "predicate", claim.negated, claim.qualifier, earlier=earlier)
        for _, mention in self._starts(previous, Clause(before[0], subject)):
            if is_this:
                for claim in read_predicate(parse, verb, clause.subject):
                    if claim.relation in _EFFECTS:
                        yield replace(claim, start=mention.term, qualifier=joined(condition, own), earlier=earlier)
            elif is_result and before[0].child("dobj") and not leans(parse, parse.words):
                result = clause_text(parse, verb, clause.subject) if complement(parse, verb) else None
                if result:
                    limit = joined(condition, *not_in(result, own))
                    yield Claim(mention.term, "has-consequence", result, "predicate", qualifier=limit, earlier=earlier)
