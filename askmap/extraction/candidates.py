"""The noun phrases of a text that could be key terms, each described by named features."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from askmap.core.book import Book, Span
from askmap.core.parse import Word
from askmap.core.text import tokens, wordset
from askmap.extraction.definitions import is_defining
from askmap.extraction.inflection import lemma
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.syntax import SUBJECTS, is_restricted, named_by

_NOT_NAMING = wordset("""
    other same such next last only many most several few main various certain different own more much particular
    so called important
""")
_MAX_WORDS = 5
_FOLLOWERS = {
    "gloss": re.compile(r"[”\"]?(,[”\"]? | ?— ?|--|: | \()(an?|the) "),
    "or": re.compile(r"[”\"]?(,[”\"]? | \()(or|also|sometimes) "),
    "which": re.compile(r"[”\"]?,[”\"]? (which|in which|where|whereby|meaning) "),
    "abbreviation": re.compile(r" \([A-Z][A-Za-z]?[A-Z]+s?\)"),
    "dash": re.compile(r" ?—|--|: "),
    "bracket": re.compile(r" \("),
    "is": re.compile(r"( \([^()]*\))? (is|are|was|were) (an?|the|when|any|one) "),
    "means": re.compile(r"( \([^()]*\))? (refers?|describes?|means|involves?|occurs? when|is defined|states|holds) "),
}
_LEADERS = {
    "named": re.compile(
        r"(call(ed|s)?|termed|known as|referred to as|dubbed|term|named)( this| it)?( an?| the)? [“\"]?$"
    ),
    "or": re.compile(r"[,(] ?or( an?| the)? $"),
    "quote": re.compile(r"[“\"]$"),
    "break": re.compile(r"(: |—|--)(an? |the )?$"),
    "idea": re.compile(r"\b(concept|process|idea|theory|principle|practice|policy|notion) of( the)? $"),
    "opening": re.compile(r"^(An? |The )?$"),
    "frame": re.compile(r"^(In|During|With)( an?| the)? $"),
    "pointer": re.compile(r"\b([Tt]his|[Tt]hese|[Tt]hat|[Tt]hose|its|their|his|her|our|your) $"),
}


@dataclass(frozen=True, slots=True)
class Use:
    """`whole` is False where the phrase is only part of a longer one."""

    sentence: ParsedSentence
    span: Span
    head: Word
    whole: bool

    @property
    def text(self) -> str:
        return self.sentence.parse.text[slice(*self.span)]


@dataclass(slots=True)
class Candidate:
    """`introduction` is the use that most looks as if it explains the phrase."""

    key: tuple[str, ...]
    uses: list[Use] = field(default_factory=list)
    features: set[str] = field(default_factory=set)
    introduction: Use | None = None


def phrase_key(text: str) -> tuple[str, ...]:
    return tokens(lemma(text.lower()))


def find_candidates(book: Book, sentences: Sequence[ParsedSentence]) -> list[Candidate]:
    uses: dict[tuple[str, ...], list[Use]] = defaultdict(list)
    for sentence in sentences:
        for use in find_uses(sentence):
            uses[phrase_key(use.text)].append(use)
    candidates = [Candidate(key, found) for key, found in uses.items() if any(use.whole for use in found)]
    titles = {section.id: phrase_key(section.title.rstrip("?. ")) for section in book.sections}
    for candidate in candidates:
        _describe(candidate, book, titles)
    # Books name things in families: where "episodic memory" is introduced, "semantic memory" is likely a term too.
    families = Counter(item.key[-1] for item in candidates if item.introduction and len(item.key) > 1)
    sizes = Counter(item.key[-1] for item in candidates if len(item.key) > 1)
    for item in candidates:
        last, is_long = item.key[-1], len(item.key) > 1
        others = families[last] - bool(item.introduction and is_long)
        item.features.add(f"family {is_long} {min(int(12 * others / (sizes[last] + 3)), 4)}")
        if is_long:
            item.features.add(
                f"first word's share {min(5 * len(item.uses) // (len(uses.get(item.key[:1], ())) or 1), 5)}"
            )
    return candidates


def _can_modify(word: Word) -> bool:
    if word.lower in _NOT_NAMING:
        return False
    return (
        word.is_noun or word.tag in ("JJ", "HYPH", "POS", "AFX") or (word.dep in ("amod", "compound") and word.is_verb)
    )


def find_uses(sentence: ParsedSentence, tag: str | None = None) -> Iterator[Use]:
    """With a `tag`, only the phrases whose head has it."""
    words = sentence.parse.words
    for last in [word for word in words if word.tag == tag] if tag else words:
        is_name = last.tag in ("JJ", "VBG", "VBN") and named_by(last)
        if not (last.is_noun or is_name) or len(last.text) < 3 or not last.text[0].isalpha():
            continue
        following = words[last.index + 1 : last.index + 3]
        if following and following[0].text == "-" and following[0].start == last.end:
            continue
        closes = not (following and following[0].is_noun and last.dep in ("compound", "nmod", "amod"))
        first = last.index
        while first and last.index - first < _MAX_WORDS and _joins(words[first - 1], words[first]):
            first -= 1
        starts = [
            word
            for word in words[first : last.index + 1]
            if word.text[0].isalpha()
            and word.tag != "POS"
            and not (word.index and words[word.index - 1].end == word.start and words[word.index - 1].text == "-")
        ]
        for word in starts:
            yield Use(sentence, (word.start, last.end), last, closes and word is starts[0])
        # "Law of segregation", "Treaty of Paris".
        end = following[0].child("pobj") if starts and len(following) == 2 and following[0].lower == "of" else None
        is_bare = end and end.is_noun and not end.child("det", "poss", "nummod", "conj", "prep")
        if end and is_bare and end.index - last.index <= 3:
            yield Use(sentence, (starts[0].start, end.end), last, whole=True)


def _joins(word: Word, following: Word) -> bool:
    hyphenated = "-" in (word.text, following.text) and word.end == following.start
    if word.tag == "POS":
        return word.head is not None and word.head.tag == "NNP"
    return hyphenated or (_can_modify(word) and (word.head is None or word.head.index > word.index))


def _cues(use: Use) -> Iterator[str]:
    """The signs that this sentence explains the phrase."""
    text, head = use.sentence.parse.text, use.head
    before = text[max(use.span[0] - 30, 0) : use.span[0]]
    yield from (f"after {name}" for name, pattern in _LEADERS.items() if pattern.search(before))
    yield from (f"before {name}" for name, pattern in _FOLLOWERS.items() if pattern.match(text, use.span[1]))
    if any(named_by(word) for word in (head, head.head if head.dep == "conj" else None) if word):
        yield "name"
    if not any(child.start >= use.span[1] for child in head.having("prep", "relcl", "acl")):
        verb = head.head
        if verb and head.dep in SUBJECTS and not head.child("poss", "nummod"):
            meaning = verb.child("attr")
            yield "defined" if meaning and is_defining(meaning) else f"subject {verb.dep == 'ROOT'}"
        elif verb and head.dep == "attr" and (subject := verb.child("nsubj")):
            yield f"answer {is_restricted(subject)}"
        elif head.dep in ("appos", "conj", "dobj", "pobj"):
            yield head.dep
        if head.child("appos"):
            yield "has aside"
    else:
        yield "narrowed"


_INTRODUCING = ("name", "after named", "defined", "before means", "before gloss", "before abbreviation")


def _size(count: float) -> int:
    return min(int(count).bit_length(), 7)


def _describe(candidate: Candidate, book: Book, titles: dict[str, tuple[str, ...]]) -> None:
    key, uses = candidate.key, candidate.uses
    whole = [use for use in uses if use.whole]
    shape = "of" if "of" in key else "long" if len(key) > 1 else "one"
    cues = [set(_cues(use)) for use in whole[:60]]
    strong = [(index, found) for index, found in enumerate(cues) if not found.isdisjoint(_INTRODUCING)]
    if strong:
        candidate.introduction = whole[strong[0][0]]
    paragraphs = Counter(use.sentence.block_index for use in uses)
    sections = Counter(book.home(use.sentence.evidence.section) for use in uses)
    common = _size(len(uses)) // 2
    features = {
        f"uses {shape} {_size(len(uses))}",
        f"whole {shape} {4 * len(whole) // len(uses)}",
        f"length {min(len(key), 4)} {shape}",
        f"in a paragraph {shape} {min(max(paragraphs.values()), 5)}",
        f"in a section {common} {4 * max(sections.values()) // len(uses)}",
        f"introduced {shape} {min(len(strong), 3)}",
        f"introduced at {_size(strong[0][0]) if strong else None}",
        f"plural {3 * sum(use.head.is_plural for use in whole) // len(whole)}",
        f"opens {uses[0].sentence.parse.between(*uses[0].span)[0].tag[:2]} {shape}",
        f"ends {next(iter(re.findall('(?:ism|ion|ity|ology|ing|sis|ment|[ae]nce|ness|er|al)$', key[-1])), '')}",
        f"narrowed {3 * sum('narrowed' in found for found in cues) // len(cues)}",
        f"pointed to {3 * sum('after pointer' in found for found in cues) // len(cues)}",
        *(f"first {cue}" for cue in cues[0]),
        *(f"early {cue}" for found in cues[:4] for cue in found),
        *(f"any {common} {cue}" for found in cues for cue in found),
    }
    for section in {use.sentence.evidence.section for use in uses}:
        title = titles[section]
        if key == title[title[:1] == ("the",) :]:
            features.add(f"is a title {shape}")
        elif any(title[start : start + len(key)] == key for start in range(len(title))):
            features.add(f"in a title {shape}")
    inside = [use for use in whole if use.span[0]]
    if inside and all(use.text[0].isupper() for use in inside):
        features.add(f"capitals {shape}")
    candidate.features = features
