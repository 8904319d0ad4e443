"""Proper names that could stand in for a key: other people for a person, other laws for a law."""

import re
from collections import Counter, defaultdict
from functools import cached_property

from askmap.core.records import Sentence
from askmap.core.text import stems
from askmap.extraction.classes import class_of
from askmap.kg import ConceptMap

_NAME = re.compile(r"\b[Tt]he ((?:[A-Z][\w’'.-]+ )*[A-Z]\w+(?: of (?:[A-Z]\w+(?: [A-Z]\w+)*|\d{4}))?)")
_PLACE = re.compile(r"\b(?:in|across|throughout) ([A-Z]\w+)\b(?![’' ]s\b| [A-Z])")
_RUN_OF_CAPITALS = re.compile(r"(?:\b[Tt]he )?\b[A-ZÀ-Þ][\w.-]*\w(?: [A-ZÀ-Þ][\w.-]*\w)*")
_NAMED_CLASSES = ("rule", "group", "event")
_NEAR_CHAPTERS = 3
_SAYS_THE_SAME = 0.4
PERSON = "person"


def _class_of_name(name: str) -> str | None:
    head = name.partition(" of ")[0].split()[-1].lower().removesuffix("s")
    found = "rule" if head in ("act", "ordinance", "proclamation", "proviso", "doctrine") else class_of(head)
    return found if found in _NAMED_CLASSES and " " in name else None


class Names:
    def __init__(self, concept_map: ConceptMap) -> None:
        self._map = concept_map

    def class_of(self, name: str) -> str | None:
        if name in self._told[PERSON]:
            return PERSON
        return _class_of_name(name) if name[:1].isupper() else None

    @cached_property
    def _told(self) -> dict[str, dict[str, list[Sentence]]]:
        """By class, the names that the book comes back to, each with the sentences that say something of it."""
        texts = [sentence.plain for sentence in self._map.sentences]
        # A book calls a person by surname alone, but never Hong Kong or Niagara Falls.
        surnames = {run for text in texts for run in _RUN_OF_CAPITALS.findall(text)}
        surnames -= {word for text in texts for word in _PLACE.findall(text)}
        found: dict[str, dict[str, list[Sentence]]] = defaultdict(dict)
        for sentence in self._map.sentences:
            names = {name: _class_of_name(name) for name in _NAME.findall(sentence.plain)}
            for name in sentence.people:
                if name.split()[-1] in surnames and not self._map.index.is_common(name.split()[0]):
                    names[name] = PERSON
            for name, group in names.items():
                is_topic = 0 <= (sentence.statement or "").find(name) <= len(sentence.plain) / 2
                if group:
                    found[group].setdefault(name, []).extend([sentence] if is_topic else [])
        return found

    @cached_property
    def _chapters(self) -> list[str]:
        return list(dict.fromkeys(self._map.book.chapter(sentence.subsection) for sentence in self._map.sentences))

    @cached_property
    def _by_stem(self) -> dict[str, list[Sentence]]:
        found = defaultdict(list)
        for sentence in self._map.sentences:
            for stem in stems(sentence.plain):
                found[stem].append(sentence)
        return found

    def others(self, key: str, question: str, place: str, passage: str) -> dict[str, Sentence]:
        """Names of the key's class that are taught shortly before `place`, each with its first sentence there.

        One that the book puts beside the key, or says much the same of, could be right too, and is left out.
        """
        book, group = self._map.book, self.class_of(key) or ""
        near = self._chapters[: self._chapters.index(book.chapter(place)) + 1][-_NEAR_CHAPTERS:]
        asked, mark = stems(question), self._mark(key, group)
        shared = Counter(sentence.plain for stem in asked for sentence in self._by_stem.get(stem, ()))
        alike = [text for text, count in shared.items() if count >= _SAYS_THE_SAME * len(asked)]
        with_key = (item.plain for stem in stems(mark) for item in self._by_stem.get(stem, ()) if key in item.plain)
        beside = " ".join([*alike, *(with_key if group != PERSON else ())])
        found: dict[str, tuple[str, Sentence]] = {}
        for name, sentences in self._told[group].items():
            taught = (item for item in sentences if book.taught_at(item.section) <= book.taught_at(place))
            sentence = next((item for item in taught if book.chapter(item.section) in near), None)
            if sentence and self._mark(name, group) not in f"{mark} {passage} {beside}":
                found.setdefault(self._mark(name, group), (name, sentence))
        return dict(found.values())

    @staticmethod
    def _mark(name: str, group: str) -> str:
        """The word by which the book would call it for short."""
        return name.split()[-1] if group == PERSON or " of " in name else name.split()[0]
