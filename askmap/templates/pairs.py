"""Wordings that set one term beside others: verification in context, choices, comparisons, matches and chains."""

import re
from collections.abc import Sequence
from dataclasses import replace

from askmap.core.records import Fact, Link, Term
from askmap.core.text import capitalise, indefinite, listed, stems
from askmap.core.word_forms import lemmas_of
from askmap.templates.assertions import Assertion
from askmap.templates.definitions import is_shorthand, named, state_meaning
from askmap.templates.realise import read_predicate

_COMPARED_WORDS = 46
_ONE_OF_A_SET = ("style", "model", "stage", "phase", "approach", "perspective", "method", "system")


def on_equal_terms(one: Term, other: Term) -> tuple[Term, Term] | None:
    """The two with the same article, so that they can stand side by side. None if they cannot."""
    if not (one.usage.phrase and other.usage.phrase) or one.usage.plural != other.usage.plural:
        return None
    articles = {re.sub("^an ", "a ", named(term).removesuffix(term.spelling)) for term in (one, other)}
    if len(articles) == 1:
        return one, other
    if articles == {"a ", "the "} and not (one.is_name or other.is_name):
        first, second = (replace(t, usage=replace(t.usage, phrase=indefinite(t.spelling))) for t in (one, other))
        return first, second
    return None


def ask_if_right(statement: str) -> str:
    """Worded alike whether it is true or not, so that the wording is no clue."""
    return f"A student says, “{statement}” Is the student right?"


def ask_first(one: Term, other: Term) -> str:
    if one.is_name:
        return ask_which("came first", with_the(one), with_the(other))
    return ask_which("comes first", named(one), named(other))


def ask_if_true_of(given: Assertion, asked: Assertion) -> str:
    return f"{given.statement} Is that true of {asked.subject}?"


def ask_either(fact: Fact, terms: Sequence[Term]) -> str:
    """Empty where the definition fits no question."""
    wording, (one, other) = fact.wording, terms
    if is_shorthand(fact) or not wording.object or ":" in fact.end:
        return ""
    if wording.trait and (equals := on_equal_terms(one, other)) and not one.usage.plural:
        return ask_which(wording.trait, *map(named, equals))
    return f"Which term refers to {wording.object}: {one.spelling} or {other.spelling}?"


def ask_which(predicate: str, one: str, other: str) -> str:
    return f"Which {predicate}: {one} or {other}?"


def ask_description(term: Term) -> str:
    return f"Which of the following best describes {term.usage.phrase}?"


def ask_difference(one: tuple[Term, Fact], other: tuple[Term, Fact], *, sure: bool = False) -> tuple[str, str] | None:
    """The question and its model answer. Terms of unlike form are compared only as a `sure` pair."""
    equals = on_equal_terms(one[0], other[0])
    if equals and not (one[0].is_name and named(one[0]).startswith(("a ", "an "))):
        one, other = (equals[0], one[1]), (equals[1], other[1])
        does = "did" if one[0].usage.past else "do" if one[0].usage.plural else "does"
        question = f"How {does} {named(one[0])} differ from {named(other[0])}?"
    elif "“" in _both(one[0], other[0]) and not sure:
        return None
    else:
        be = "was" if one[0].usage.past and other[0].usage.past else "is"
        question = f"What {be} the difference between {_both(one[0], other[0])}?"
    facts = [one[1], other[1]]
    if sum(len(fact.end.split()) for fact in facts) > _COMPARED_WORDS:
        facts = [replace(fact, end=fact.end.partition(";")[0]) for fact in facts]
    if any(
        fact.wording.object.startswith("one of the") or fact.end.startswith("aka ") or len(stems(fact.end)) < 2
        for fact in facts
    ):
        return None
    if any(is_shorthand(fact) or not (fact.wording.genus or fact.wording.trait) for fact in facts):
        terms = (one[0], other[0])
        said = (f"“{term.spelling}” means “{fact.end.rstrip('.')}”" for term, fact in zip(terms, facts, strict=True))
        return question, f"The term {', whereas '.join(said)}."
    first, second = state_meaning(one[0], facts[0]), state_meaning(other[0], facts[1])
    name = named(other[0])
    second = name + second[len(name) :] if second.lower().startswith(name.lower()) else "t" + second[1:]
    return question, f"{first.removesuffix('.')}, whereas {second}"


def _both(one: Term, other: Term) -> str:
    """ "X and Y", for two terms that differ in number or article, or of which the book shows no article."""
    terms, quoted = (one, other), f"the terms “{one.spelling}” and “{other.spelling}”"
    if one.is_name and other.is_name:
        return " and ".join(map(with_the, terms))
    if any(term.usage.word_class != "noun" for term in terms) or one.usage.plural != other.usage.plural:
        return quoted
    articles = {named(term).removesuffix(term.spelling).strip() for term in terms if term.usage.phrase}
    head = one.spelling.partition(" of ")[0].split()[-1]
    if head != other.spelling.partition(" of ")[0].split()[-1]:
        is_even = len(articles) < 2 and (articles <= {""} or all(term.usage.phrase for term in terms))
        return f"{named(one)} and {named(other)}" if is_even else quoted
    # Terms of one kind take one article.
    if articles & {"a", "an"} and not one.usage.plural:
        return f"{indefinite(one.spelling)} and {indefinite(other.spelling)}"
    article = "the " * ("the" in articles or head in _ONE_OF_A_SET)
    return f"{article}{one.spelling} and {article}{other.spelling}"


def with_the(name: Term) -> str:
    """ "The Virginia Plan" is one thing, whatever article the book happens to show."""
    head = name.spelling.partition(" of ")[0].split()[-1].lower()
    if " " not in name.spelling:
        return named(name) if name.usage.plural or name.usage.past else name.spelling
    is_thing = (
        "NOUN" in lemmas_of(head) and not re.search("[’']s? ", name.spelling) and name.usage.phrase != name.spelling
    )
    return f"the {name.spelling}" if is_thing else named(name)


def ask_matches(names: Sequence[str]) -> str:
    return f"Match each of these terms with its description: {listed(names)}."


def state_link(link: Link, cause: str) -> str:
    clause = f"{cause} {link.verb} {link.effect}."
    return capitalise(f"{link.condition}, {clause}" if link.condition else clause)


def ask_chain(first: Link, second: Link) -> tuple[str, str] | None:
    """ "How does exercise cause water loss?", and its two steps. The last verb is kept, and with it the sign."""
    start, end = read_predicate(f"{first.verb} {first.effect}"), read_predicate(f"{second.verb} {second.effect}")
    conditions = [link.condition for link in (first, second) if link.condition]
    if start is None or end is None or len(conditions) > 1 or ";" in "".join(conditions):
        return None
    verb = f"{end.adverbs or start.adverbs}{end.lemma}{end.rest}"
    if start.modal or end.modal not in ("", "will"):
        auxiliary = "can"
    else:
        auxiliary = "did" if start.past else "do" if start.plural else "does"
    question = f"how {auxiliary} {first.cause} {verb}?"
    if second.cause:
        steps = f"{state_link(first, first.cause)} {state_link(second, second.cause)}"
    else:
        steps = f"{state_link(first, first.cause).removesuffix('.')}, which in turn {second.verb} {second.effect}."
    return capitalise(f"{conditions[0]}, {question}" if conditions else question), steps
