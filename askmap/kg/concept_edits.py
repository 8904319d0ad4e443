"""The decisions by which a teacher corrects the terms and facts of a map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askmap.core.errors import RequestError
from askmap.core.ids import digest, fact_id, term_id
from askmap.core.records import NO_WORDING, Decision, Evidence, Fact, Relation, Term, Usage
from askmap.core.text import indefinite, tokens, words
from askmap.extraction.inflection import inflections, lemma
from askmap.kg.concept_map import ConceptMap
from askmap.kg.concepts import mentions
from askmap.kg.typing_in import typed, typed_list

Saying = tuple[str, Relation, str, bool, str | None]
"""A fact's start, relation, end, polarity and qualifier."""

_NAME_LETTERS = 200


def saying(fact: Fact) -> Saying:
    return fact.start, fact.relation, fact.end, fact.negated, fact.qualifier


def corrected(concept_map: ConceptMap, id: str, said: Saying) -> Fact:
    """The fact, saying this. Changed back, it is the book's again."""
    original = concept_map.concepts.original_facts[id]
    if said == saying(original):
        return original
    start, relation, end, negated, qualifier = said
    return replace(
        original,
        start=start,
        relation=relation,
        end=end,
        negated=negated,
        qualifier=qualifier,
        end_terms=tuple(name for name in concept_map.concepts.terms_in(end) if name != start),
        wording=NO_WORDING,
        sign=None,
        fails=(),
        revision=digest(id, *said),
    )


def defining(concept_map: ConceptMap, term: Term, meaning: str) -> Iterator[Decision]:
    """Correct the term's first definition, or give it one."""
    meaning, known = typed(meaning, "A definition").removesuffix("."), concept_map.definitions.get(term.term)
    if known and known[0].end == meaning:
        return
    if known and known[0].id in concept_map.index.facts:
        yield Decision.on(corrected(concept_map, known[0].id, saying(replace(known[0], end=meaning))), "edit")
        return
    id = fact_id(term.id, "definition", meaning, negated=False, qualifier=None)
    # The teacher's words are their own evidence, so new words are a new fact.
    if known and known[0].id != id:
        yield Decision.on(known[0], "reject")
    if id in concept_map.index.facts:
        yield Decision.on(concept_map.corrected_facts[id], "accept")
        return
    evidence = Evidence(term.section or "", f"{term.spelling}: {meaning}", "added by the teacher")
    named = tuple(name for name in concept_map.concepts.terms_in(meaning) if name != term.term)
    fact = Fact(id, term.term, "definition", meaning, False, None, (evidence,), "glossary", named)
    yield Decision.on(replace(fact, revision=digest(id, meaning)), "add")


def adding(concept_map: ConceptMap, name: str, aliases: Sequence[str], section: str | None) -> Decision:
    """A term that was removed comes back. A new one is filed where the book first uses it, unless `section` says."""
    name, concepts = _name(name), concept_map.concepts
    id = term_id(" ".join(tokens(lemma(name))), "abbreviation" * name.isupper())
    holder = concepts.survivor(id) if id in concepts.every_term else _holder(concept_map, name)
    if holder and holder.id in concepts.rejected:
        return Decision.on(holder, "accept")
    if holder:
        raise RequestError(f"The map already has “{name}”, as the term “{holder.term}”. Edit that one.")
    others = _aliases(concept_map, id, name, aliases, ())
    term = Term(id, name, others, origin="user", score=1.0, forms=_inflected([name, *others]), usage=_usage(name))
    used = [concept_map.derived_sentences[row] for row in mentions(term, concept_map.index)]
    said = {word for sentence in used for word in words(sentence.plain)}
    return Decision.on(
        replace(
            term,
            forms=tuple(form for form in term.forms if said.issuperset(words(form))),
            section=section or (used[0].subsection if used else concept_map.book.sections[0].id),
        ),
        "add",
    )


def renaming(
    concept_map: ConceptMap, term: Term, name: str | None, aliases: Sequence[str] | None
) -> Iterator[Decision]:
    """The book still uses the old name, so it stays as an alias unless the aliases are given."""
    name = term.term if name is None else _name(name)
    holder = _holder(concept_map, name) if name != term.term else None
    if holder and holder.id != term.id:
        state = " that was removed. Add it again, and" if holder.id in concept_map.concepts.rejected else "."
        raise RequestError(f"“{name}” names the term “{holder.term}”{state} If they are the same thing, merge the two.")
    new = replace(term, term=name, sense=term.sense if name.endswith(f" ({term.sense})") else None)
    others = _aliases(
        concept_map, term.id, new.spelling, (term.spelling, *term.aliases) if aliases is None else aliases, term.names
    )
    kept = {lemma(item) for item in (new.spelling, *others)}
    new = replace(new, aliases=others, forms=tuple(form for form in term.forms if lemma(form) in kept))
    if name != term.term:
        yield Decision.on(replace(new, usage=_usage(new.spelling, term)), "edit")
    elif others != term.aliases:
        yield Decision.on(new, "edit")


def merging(term: Term, into: Term) -> Decision:
    if term.id == into.id:
        raise RequestError(f"“{term.term}” cannot be merged into itself. Choose another term.")
    return replace(Decision.on(term, "merge"), into=into.id, into_name=into.term)


def _name(text: str) -> str:
    name = " ".join(typed(text, "A term's name").split())
    if not words(name) or len(name) > _NAME_LETTERS:
        raise RequestError(f"A term's name needs a letter or a digit, and at most {_NAME_LETTERS} characters.")
    return name


def _holder(concept_map: ConceptMap, name: str) -> Term | None:
    """The term that is, or was, known by this name."""
    concepts, wanted = concept_map.concepts, tokens(name)
    same = (term for term in concepts.every_term.values() if tokens(term.term) == wanted)
    return concepts.once_named(name) or next((concepts.survivor(term.id) for term in same), None)


def _aliases(concept_map: ConceptMap, id: str, name: str, given: Sequence[str], had: Sequence[str]) -> tuple[str, ...]:
    """An alias that is another term's name would let one pass as the answer for the other."""
    aliases = tuple(_name(alias) for alias in typed_list(given, "An alias") if tokens(alias) != tokens(name))
    for alias in (alias for alias in aliases if alias not in had):
        holder = _holder(concept_map, alias)
        if holder and holder.id != id and holder.id not in concept_map.concepts.rejected:
            raise RequestError(f"“{alias}” names the term “{holder.term}”. If they are the same thing, merge the two.")
    return aliases


def _inflected(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(form for name in names for form in inflections(name)))


def _usage(name: str, before: Term | None = None) -> Usage:
    """A name that ends as the old one did takes its article. Of any other, the templates must not guess one."""
    if before and before.usage.phrase and tokens(name)[-1] == tokens(before.spelling)[-1]:
        article = before.usage.phrase.removesuffix(before.spelling)
        return replace(before.usage, phrase=indefinite(name) if article in ("a ", "an ") else article + name)
    return Usage(plural=not name.isupper() and lemma(name) != name.lower(), past=bool(before and before.usage.past))
