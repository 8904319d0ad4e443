"""Plans that rest on definitions: of one term, of two siblings, or of a section's terms together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from askmap.core.ids import digest
from askmap.core.leaks import leaked
from askmap.core.records import Fact
from askmap.core.word_forms import lemmas_of
from askmap.kg import ConceptMap
from askmap.planner.counterparts import pair_topic, set_side_by_side
from askmap.planner.order import plan_order
from askmap.planner.plans import Plan, meaning_topic
from askmap.planner.siblings import Siblings, head_word, senses

_EVERYDAY_LETTERS = 8
_COUNTERPARTS = 0.65
_COMPARISONS_A_TERM = 3
_MATCHED, _MATCHED_WORDS, _SAME_SUBJECT, _SAME_AGE = 4, 22, 0.3, 0.1


def plan_meanings(
    concept_map: ConceptMap, siblings: Siblings, sections: set[str], worth: dict[str, float]
) -> Iterator[Plan]:
    """With `sections`, only the terms that those define are compared with others."""
    spellings = Counter(term.spelling for term in concept_map.terms.values())
    meanings = {name: senses(definitions) for name, definitions in concept_map.definitions.items()}
    # "What is a nucleus?" has no one answer in a book that gives the word two meanings.
    plain = [
        facts[0] for name, facts in meanings.items() if len(facts) == spellings[concept_map.terms[name].spelling] == 1
    ]
    unambiguous = {fact.id for fact in plain}
    everywhere = plain
    plain = [fact for fact in plain if not sections or fact.evidence[0].section in sections]
    pairs = list(_counterparts(concept_map, siblings, plain, unambiguous))
    in_scope = {fact.id for fact in plain}
    counterpart = {one.id: other for one, other in reversed(pairs)}
    for name, facts in meanings.items():
        for fact in facts:
            other = counterpart.get(fact.id)
            if other is None and fact.id in in_scope:
                fits = partial(_can_be_set_against, concept_map, siblings, fact, ids=unambiguous)
                other = next((other for _, other in siblings.of(fact) if fits(other)), None)
            yield from _alone(concept_map, fact, other, worth[name], fact.id in unambiguous, fact.id in counterpart)
    sure = set_side_by_side(concept_map, siblings, everywhere, in_scope)
    yield from _comparisons(pairs, sure, worth)
    yield from _either_of_a_period(concept_map, siblings, sure, worth)
    yield from plan_order(concept_map, plain, worth)
    yield from _matchings(concept_map, siblings, plain, worth)


def _alone(
    concept_map: ConceptMap, fact: Fact, other: Fact | None, worth: float, unambiguous: bool, is_counterpart: bool
) -> Iterator[Plan]:
    """Multiple choice is tried first, as it is the hardest to come by. The id decides among the other kinds."""
    name, chance = fact.start, int(digest(fact.id), 16)
    plan = partial(Plan, terms=(name,), worth=worth, topics=(meaning_topic(fact),), facts=(fact,))
    yield plan("multiple-choice", name, turn=3)
    yield plan("prompt", name, turn=8)
    for sentence in concept_map.introductions_of(name) if unambiguous else ():
        yield plan("cloze", name, turn=10, facts=(), sentences=(sentence,))
    if unambiguous:
        yield plan("multiple-choice", f"what {name} does", turn=2, form="function")
        yield plan("multiple-choice", fact.end, turn=4, form="meaning")
        # "What is a body?" does not say which sense of an everyday word is meant, but its definition does.
        is_everyday = name.islower() and " " not in name and len(name) <= _EVERYDAY_LETTERS and bool(lemmas_of(name))
        yield plan("definition", fact.end, turn=9 if chance % 5 < 2 or is_everyday else 6)
    if other:
        both = partial(plan, terms=(name, other.start), facts=(fact, other))
        yield both("forced-choice", name, turn=5 if chance % 3 == 0 else 12)
        # Unless the book sets the two side by side, nothing tempts a student to mix them up.
        turn = 5 if chance % 3 and is_counterpart else 13
        yield both("verification", "Yes" if chance % 2 else "No", turn=turn, form="swapped")


def _counterparts(
    concept_map: ConceptMap, siblings: Siblings, facts: list[Fact], ids: set[str]
) -> Iterator[tuple[Fact, Fact]]:
    """Each term with the siblings that the book sets beside it, and teaches no later. The closest pairs come first."""
    book, terms = concept_map.book, concept_map.terms
    scored = [
        (score, fact, other)
        for fact in facts
        for score, other in siblings.of(fact)[:5]
        if score >= _COUNTERPARTS
        and _can_be_set_against(concept_map, siblings, fact, other, ids)
        and (
            siblings.kinship.side_by_side(fact.start, other.start)
            or siblings.kinship.contrasted(fact.start, other.start)
            or (fact.evidence[0].section == other.evidence[0].section and siblings.same_kind(fact, other) == 1)
            or (
                head_word(terms[fact.start]) == head_word(terms[other.start])
                and book.chapter(fact.evidence[0].section) == book.chapter(other.evidence[0].section)
            )
        )
    ]
    return ((fact, other) for _, fact, other in sorted(scored, key=lambda item: -item[0]))


def _can_be_set_against(concept_map: ConceptMap, siblings: Siblings, fact: Fact, other: Fact, ids: set[str]) -> bool:
    now, then = (concept_map.book.taught_at(item.evidence[0].section) for item in (fact, other))
    return other.id in ids and then <= now and not siblings.kinship.could_be_true(other, fact)


def plan_pairs(
    concept_map: ConceptMap, siblings: Siblings, pairs: Iterable[frozenset[str]], worth: dict[str, float]
) -> Iterator[Plan]:
    """Comparisons of the terms that a teacher has set side by side, where each has one meaning of its own."""
    for pair in sorted(map(sorted, pairs)):
        meanings = [senses(concept_map.definitions.get(name, [])) for name in pair]
        if all(len(facts) == 1 for facts in meanings):
            earlier, later = sorted(
                (facts[0] for facts in meanings), key=lambda fact: concept_map.book.taught_at(fact.evidence[0].section)
            )
            if siblings.are_alike(later.start, earlier.start):
                yield _comparison((later, earlier), worth)


def _comparison(pair: tuple[Fact, Fact], worth: dict[str, float]) -> Plan:
    names, topic = tuple(fact.start for fact in pair), pair_topic(*pair)
    return Plan("comparison", "", names, min(worth[name] for name in names), (topic,), facts=pair)


def _comparisons(
    likely: list[tuple[Fact, Fact]], sure: list[tuple[Fact, Fact]], worth: dict[str, float]
) -> Iterator[Plan]:
    """The ranker decides on the `likely` pairs. The `sure` ones are those that the book teaches as a pair."""
    used: Counter[str] = Counter()
    vouched = {frozenset(fact.id for fact in pair) for pair in sure}
    for pairs, most in ((likely, _COMPARISONS_A_TERM), (sure, _COMPARISONS_A_TERM + 1)):
        for plan in (_comparison(pair, worth) for pair in pairs):
            names, topic = plan.terms, plan.topics[0]
            if not used[topic] and all(used[name] < most for name in names):
                used.update([topic, *names])
                yield replace(plan, by_rule=frozenset(fact.id for fact in plan.facts) in vouched)


def _either_of_a_period(
    concept_map: ConceptMap, siblings: Siblings, pairs: list[tuple[Fact, Fact]], worth: dict[str, float]
) -> Iterator[Plan]:
    """Two laws or parties of one time tempt a student, though their meanings are too far apart for the ranker."""
    for fact, other in pairs:
        names = (fact.start, other.start)
        if all(concept_map.terms[name].usage.past for name in names) and not (
            siblings.kinship.could_be_true(fact, other) or siblings.name_tells(fact, (fact, other))
        ):
            topics = (meaning_topic(fact),)
            yield Plan(
                "forced-choice", fact.start, names, worth[fact.start], topics, 5, facts=(fact, other), by_rule=True
            )


def _matchings(
    concept_map: ConceptMap, siblings: Siblings, facts: list[Fact], worth: dict[str, float]
) -> Iterator[Plan]:
    """Sets of a section's lesser terms, on one subject. Its central terms are left to questions of their own."""
    book, sections = concept_map.book, defaultdict(list)
    for fact in sorted(facts, key=lambda fact: worth[fact.start]):
        if fact.wording.object and len(fact.end.split()) <= _MATCHED_WORDS and ";" not in fact.end:
            # A history has few terms to a section, so those are matched over a chapter.
            term = concept_map.terms[fact.start]
            place = book.chapter if term.is_name or term.usage.past else book.home
            sections[place(fact.evidence[0].section)].append(fact)

    def go_together(one: Fact, other: Fact) -> bool:
        mine, theirs = concept_map.terms[one.start], concept_map.terms[other.start]
        return (
            siblings.similarity(one, other) >= (_SAME_AGE if mine.usage.past and theirs.usage.past else _SAME_SUBJECT)
            and (mine.is_name, mine.usage.word_class) == (theirs.is_name, theirs.usage.word_class)
            and not (siblings.kinship.could_be_true(one, other) or siblings.kinship.could_be_true(other, one))
        )

    for members in sections.values():
        groups: list[list[Fact]] = []
        for fact in (fact for fact in members if not leaked(fact.start, fact.end)):
            fitting = (group for group in groups if len(group) < _MATCHED and all(go_together(fact, o) for o in group))
            if found := next(fitting, None):
                found.append(fact)
            else:
                groups.append([fact])
        for group in (group for group in groups if len(group) == _MATCHED):
            names, topics = tuple(fact.start for fact in group), tuple(map(meaning_topic, group))
            latest_first = sorted(group, key=lambda fact: -book.taught_at(fact.evidence[0].section))
            plan = Plan("matching", "", names, worth[names[-1]], topics, turn=1, facts=tuple(latest_first))
            # The ranker wants near meanings. Names of one period tempt without that, unless they describe themselves.
            is_of_a_period = all(concept_map.terms[name].usage.past for name in names)
            if not is_of_a_period:
                yield plan
            elif sum(siblings.name_tells(fact, group) for fact in group) <= 1:
                yield replace(plan, by_rule=True)
