"""The people, places and events of a text that is told as history."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from askmap.core.book import Book
from askmap.core.text import wordset
from askmap.extraction.candidates import Use, find_uses
from askmap.extraction.lexicon import Lexicon
from askmap.extraction.sentences import Mention, ParsedSentence
from askmap.extraction.syntax import SUBJECTS

_TITLES = wordset("""
    president vice general king queen prince emperor empress pope sir lord lady senator governor secretary justice chief
    captain colonel major admiral commodore lieutenant reverend dr. mr. mrs. ms. miss professor representative
    congressman judge prime minister premier
""")
_DATES = wordset("january february march april may june july august september october november december")
_OPENS_A_PLACE = wordset("new north south east west great fort san santa los las st. saint lake mount")
_LEAST_USES = 3


def bare_name(use: Use) -> Use | None:
    """The name without a title or a description: "Andrew Jackson" of "war hero General Andrew Jackson"."""
    words = use.sentence.parse.between(*use.span)
    titles = [word.index for word in words[:-1] if word.lower in _TITLES or not word.text[0].isupper()]
    if "of" not in use.text.split() and titles:
        words = [word for word in words if word.index > titles[-1]]
    if use.head.tag != "NNP" or not all(word.text[0].isupper() or word.lower == "of" for word in words):
        return None
    return None if words[0].lower in _DATES else replace(use, span=(words[0].start, words[-1].end))


class People:
    """The names in these sentences, and which of them are people's."""

    def __init__(self, sentences: Sequence[ParsedSentence], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        uses_of_names = (use for sentence in sentences for use in find_uses(sentence, "NNP"))
        self._in_order = [bare for use in uses_of_names if use.whole and (bare := bare_name(use))]
        self._uses: dict[str, list[Use]] = defaultdict(list)
        for use in self._in_order:
            self._uses[use.text].append(use)
        self._bearers: dict[str, list[str]] = defaultdict(list)
        for name, uses in self._uses.items():
            if self._is_personal(name, uses):
                self._bearers[name.split()[-1]].append(name)

    def is_surname(self, use: Use) -> bool:
        """Whether this is "Lincoln" or "President Lincoln" in a text that also has "Abraham Lincoln"."""
        name = bare_name(use)
        return name is not None and name.text in self._bearers

    def by_sentence(self) -> dict[int, tuple[str, ...]]:
        """The people whom each sentence, by its position, names in full."""
        found: dict[int, tuple[str, ...]] = defaultdict(tuple)
        for use in self._in_order:
            if use.text in self._bearers.get(use.text.split()[-1], ()):
                found[use.sentence.position] += (use.text,)
        return dict(found)

    def recurring_names(self) -> Iterator[Use]:
        """The first use of each name that comes back, and of which the text says something."""
        for name, found in self._uses.items():
            surname = name.split()[-1]
            if name in self._bearers.get(surname, ()):
                # Those who share a surname do not share each other's fame.
                sections = {use.sentence.evidence.section for use in found}
                near = [*found, *(use for use in self._uses.get(surname, ()) if _section(use) in sections)]
            else:
                near = [] if name in self._bearers or (name == surname and self._lexicon.is_common(name)) else found
            if len(near) >= _LEAST_USES and sum(use.head.dep in SUBJECTS for use in near) >= 2:
                yield found[0]

    def add_surnames(self, book: Book) -> None:
        """A bare surname is the one person of that name so far in its numbered section, or else in its chapter."""
        named: dict[tuple[str, str], set[str | None]] = defaultdict(set)
        in_view: dict[tuple[str, str], set[str | None]] = defaultdict(set)
        so_far: dict[str, set[str | None]] = defaultdict(set)
        for use in self._in_order:
            surname, known = use.head.text, use.sentence.mention_at(use.head)
            near, far = (named[place(_section(use)), surname] for place in (book.home, book.chapter))
            if use.text in self._bearers.get(surname, ()):
                term = known.term if known and known.start <= use.span[0] else None
                near.add(term)
                far.add(term)
                so_far[surname].add(term)
            elif not known and use.text == surname and not use.head.child("det") and not _is_placed(use):
                bearers, rivals = near or far, in_view[book.home(_section(use)), surname]
                # A section that opens with a bare "Roosevelt" has one in view, whichever other it names later.
                if not near:
                    rivals.update(far or so_far[surname])
                ids = [id for id in bearers if id and len(bearers | rivals) == 1]
                use.sentence.mentions += [Mention(id, *use.span, use.head, bold=False) for id in ids]

    def _is_personal(self, name: str, uses: Sequence[Use]) -> bool:
        """Two to four names with no article, the first of which is not a word such as "New" or "South"."""
        first, *rest = name.split()
        unlike = sum(use.head.child("det") is not None or _is_placed(use) for use in uses)
        fits = 1 <= len(rest) <= 3 and "of" not in rest and first.lower() not in _OPENS_A_PLACE
        return fits and 4 * unlike <= len(uses) and not self._lexicon.is_often_lower(first)


def _section(use: Use) -> str:
    return use.sentence.evidence.section


def _is_placed(use: Use) -> bool:
    return use.head.head is not None and use.head.head.lower in ("in", "at")
