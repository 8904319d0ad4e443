"""Signs in the book that one term is a parent, a kind or a part of another, and so could be true with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

from askmap.core.records import Fact
from askmap.core.text import share, stem_list, stems, tokens, wordset
from askmap.kg import ConceptMap

# What stands before and after a term that has kinds or parts. A pattern for each term would cost seconds to compile.
_BEFORE_A_PARENT = re.compile(
    r"\b(?:types?|forms?|kinds?|parts?|examples?|(?:sub)?divisions?|categor(?:y|ies)|class(?:es)?|stages?|components?"
    r"|cases?|subsets?|branch(?:es)?) of (?:\w+ )?$"
)
_AFTER_A_PARENT = re.compile(
    r"\w{0,2}[^.;]{0,40}(?:includ|such as|divided into|consist|compris|made up|(?:two|three|four) )"
    r"|[^.;]*(?:divided into|consists? of|comprise|made up of|composed of)"
)
_JOINS = re.compile(r"\w*(?: \w+)?,? (?:and|or|versus|than) (?=(\w+ )?)")
_CONTRAST = re.compile(r"\b(unlike|whereas|while|contrast\w*|differ\w*|distin\w+|opposed|rather than)\b", re.I)
_READ = 40
# The book has another name for the same thing, and does not say which.
_ONE_OF_SEVERAL_NAMES = re.compile(r"\banother (?:word|name|term) for\b", re.I)
_PREFIXES = wordset("""
    a an non un in im dis anti ex intra inter extra endo exo ecto mon mono uni bi bin di tri poly multi homo hetero
    hyper hypo micro macro pre post pro retro sub
""")
_OPPOSITE = re.compile(r"(an?|non|un|in|im|anti|de|dis)-?")


def _is_built_on(name: str, other: str) -> bool:
    """True for "chemoautotroph" and "autotroph"; not for "aphotic" and "photic", which exclude each other."""
    name, other = name.lower().removesuffix("s"), other.lower().removesuffix("s")
    return len(other) > 4 and name.endswith(other) and not _OPPOSITE.fullmatch(name.removesuffix(other))


def differ_by_prefix(one: str, other: str) -> bool:
    """True for "monocular cue" and "binocular cue", between which a reader can choose by the prefix alone."""
    mine, theirs = set(tokens(one)) - set(tokens(other)), set(tokens(other)) - set(tokens(one))
    rests = [{word, *(word.removeprefix(prefix) for prefix in _PREFIXES)} for word in (*mine, *theirs)]
    return len(mine) == len(theirs) == 1 and any(len(rest) > 3 for rest in rests[0] & rests[1])


def _places(part: str, text: str) -> Iterator[int]:
    start = text.find(part)
    while start >= 0:
        yield start
        start = text.find(part, start + 1)


def _has_kinds(name: str, text: str) -> bool:
    return any(
        _AFTER_A_PARENT.match(text, start + len(name)) or _BEFORE_A_PARENT.search(text, max(0, start - 60), start)
        for start in _places(name, text)
    )


def _joins(one: str, other: str, text: str) -> bool:
    """Whether the text has "one and other", perhaps with a word before the "and" or after it."""
    found = (_JOINS.match(text, start + len(one)) for start in _places(one, text)) if other in text else ()
    return any(text.startswith((other, f"{join[1] or ''}{other}"), join.end()) for join in found if join)


class Kinship:
    def __init__(self, concept_map: ConceptMap) -> None:
        self._map = concept_map
        members = Counter(
            name
            for fact in concept_map.facts.values()
            if fact.relation == "is-a"
            for name in fact.end_terms
            if fact.end.endswith(name)
        )
        # A term such as "organelle", of which several others are kinds, may cover the key unsaid.
        self._classes = {name for name, count in members.items() if count >= 3}
        self._sentences: dict[str, list[tuple[str, tuple[str, ...]]]] = defaultdict(list)
        self._beside: dict[str, set[str]] = defaultdict(set)
        self._parents: dict[str, list[frozenset[str]]] = {}
        self._titles: dict[str, list[frozenset[str]]] = {}
        self._stems: dict[str, list[tuple[frozenset[str], tuple[str, ...]]]] = {}
        for sentence in concept_map.sentences:
            for name in sentence.terms:
                self._beside[name].update(sentence.terms)
                self._sentences[name].append((sentence.plain, sentence.terms))

    def same_term(self, one: str, other: str) -> bool:
        terms = self._map.terms
        return not set(map(tokens, terms[one].names)).isdisjoint(map(tokens, terms[other].names))

    def names_nest(self, one: Fact, other: Fact) -> bool:
        """True for "amnesia" and "retrograde amnesia", and for two names of one thing."""
        names = product(self._map.terms[one.start].names, self._map.terms[other.start].names)
        return any(stems(mine) <= stems(theirs) or stems(theirs) <= stems(mine) for mine, theirs in names)

    def could_be_true(self, key: Fact, other: Fact) -> bool:
        """Whether a student could defend the other term as an answer to the key's definition."""
        return (
            self.names_nest(key, other)
            or bool(_ONE_OF_SEVERAL_NAMES.search(key.evidence[0].text))
            or any(stems(other.start) <= stems(fact.end) for fact in self._map.definitions[key.start])
            or self._is_said_of(key, other)
            or self._is_built(key, other)
            or (other.start in self._classes) != (key.start in self._classes)
            or self._is_under(key, other)
            or self._is_under(other, key)
            or self._says_no_more(key, other)
            or self._is_defined_alike_elsewhere(key, other)
        )

    def says(self, name: str, statement: str) -> bool:
        """Whether a sentence about the term says much of this statement."""
        meaning = stems(statement) - stems(name)
        return any(share(meaning, said) >= 0.5 for said, _ in self._said(name))

    def side_by_side(self, one: str, other: str) -> bool:
        """Whether a sentence names both terms."""
        return other in self._beside[one]

    def contrasted(self, one: str, other: str) -> bool:
        """Whether the book lists the two together, or sets one against the other."""
        both = (text for text, terms in self._read(one, other) if one in terms and other in terms)
        return self.listed_together(one, other) or any(map(_CONTRAST.search, both))

    def listed_together(self, one: str, other: str) -> bool:
        """As in "rods and cones", or by their own words alone: "positive or negative reinforcement"."""
        mine, theirs = (
            (" ".join(word for word in a.split() if word not in b.split()) or a).lower()
            for a, b in ((one, other), (other, one))
        )
        texts = (text.lower() for text, _ in self._read(one, other))
        return any(_joins(mine, theirs, text) or _joins(theirs, mine, text) for text in texts)

    def are_level(self, one: Fact, other: Fact) -> bool:
        """Whether two terms can be compared: neither is a kind, a part or another name of the other."""
        if self.names_nest(one, other) or self._says_no_more(one, other) or self._is_built(one, other):
            return False
        ways = ((one, other), (other, one))
        if any(self._is_stated_under(*way) or _ONE_OF_SEVERAL_NAMES.search(way[0].evidence[0].text) for way in ways):
            return False
        # "The id and the ego are parts of ..." only looks as if one had the other for a part.
        if one.wording.genus == other.wording.genus != "" and self.listed_together(one.start, other.start):
            return True
        return not any(self._seems_under(a, b) or stems(b.start) <= stems(a.end) for a, b in ways)

    def _is_built(self, one: Fact, other: Fact) -> bool:
        return _is_built_on(one.start, other.start) or _is_built_on(other.start, one.start)

    def _read(self, one: str, other: str) -> list[tuple[str, tuple[str, ...]]]:
        return [*self._sentences[one][:_READ], *self._sentences[other][:_READ]]

    def _said(self, name: str) -> list[tuple[frozenset[str], tuple[str, ...]]]:
        """The stems and the terms of each sentence that names the term."""
        if name not in self._stems:
            self._stems[name] = [(stems(text), terms) for text, terms in self._sentences[name]]
        return self._stems[name]

    def _is_under(self, child: Fact, parent: Fact) -> bool:
        return self._is_stated_under(child, parent) or self._seems_under(child, parent)

    def _is_stated_under(self, child: Fact, parent: Fact) -> bool:
        name = stems(parent.start)
        edges = self._map.graph.get_edge_data(child.start, parent.start) or {}
        parts = self._map.graph.get_edge_data(parent.start, child.start) or {}
        return (
            any(edge["relation"] == "is-a" for edge in edges.values())
            or any(edge["relation"] in ("has-part", "contain", "example") for edge in parts.values())
            or any(
                name <= stems(fact.end) and name <= frozenset(stem_list(fact.end)[: len(name) + 2])
                for fact in self._map.definitions[child.start]
            )
            or self._heads_its_section(child, name)
        )

    def _seems_under(self, child: Fact, parent: Fact) -> bool:
        if parent.start not in self._parents:
            texts = (text for text, _ in self._sentences[parent.start])
            self._parents[parent.start] = [stems(t) for t in texts if _has_kinds(parent.start.lower(), t.lower())]
        # By its own words alone, as in "the sympathetic and parasympathetic divisions".
        own = stems(child.start) - stems(parent.start)
        return any(own <= said for said in self._parents[parent.start])

    def _heads_its_section(self, child: Fact, name: frozenset[str]) -> bool:
        """A term that is introduced under the heading "Forgetting" is likely a kind of forgetting."""
        if child.start not in self._titles:
            places = [fact.evidence[0].section for fact in self._map.definitions[child.start]]
            places += [evidence.section for evidence in self._map.introductions.get(child.start, ())]
            titles = {stems(section.title) for place in places for section in self._map.book.lineage(place)}
            self._titles[child.start] = [title for title in titles if not stems(child.start) <= title]
        return any(name <= title for title in self._titles[child.start])

    def _is_said_of(self, key: Fact, other: Fact) -> bool:
        """Whether the book says of the other term, away from the key, most of what defines the key."""
        # "Lowers blood glucose" and "raises blood glucose" say much the same, and differ in all that matters.
        if len(stems(key.end) - stems(other.end)) == len(stems(other.end) - stems(key.end)) == 1:
            return False
        meaning = stems(key.wording.object or key.end) - stems(other.start) - stems(key.wording.genus)
        overlapping = (
            said for said, terms in self._said(other.start) if not meaning.isdisjoint(said) and key.start not in terms
        )
        return any(share(meaning, said) >= 0.6 for said in overlapping)

    def _is_defined_alike_elsewhere(self, key: Fact, other: Fact) -> bool:
        """Whether the book also defines the other term by the very words that end the key's definition."""
        others = (fact for fact in self._map.definitions[other.start] if fact is not other and fact != other)
        return any(stem_list(fact.end)[-3:] == stem_list(key.end)[-3:] for fact in others)

    def _says_no_more(self, key: Fact, other: Fact) -> bool:
        """Siblings differ in a word each way. A definition with nothing of its own is a parent's or a synonym's."""
        # Only the part before a semicolon is asked.
        mine = stems(key.end.partition(";")[0])
        return any(
            max(share(mine, stems(fact.end)), share(stems(fact.end), mine)) > 0.9
            for fact in self._map.definitions[other.start]
        )
