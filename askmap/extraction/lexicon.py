"""How the book uses its words: as nouns or as verbs, and with which articles."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from askmap.core.parse import Word
from askmap.core.text import ARTICLES, wordset
from askmap.core.word_forms import lemmas_of
from askmap.extraction.sentences import ParsedSentence

_TAKES_THE = wordset("""
    ability tendency process belief idea view principle study act practice extent degree capacity amount number
    way notion failure inability fact state time
""")
_TAKES_A = wordset("""
    type form kind sort group set series pair collection system class category layer unit measure method technique
    branch subfield member piece period cluster network bundle strip mixture combination sequence pattern
    feeling sense lack change disorder condition model theory style version variety subset chain school symptom
    protein hormone lipid
""")
_UNIQUE = wordset("first second third fourth last only main primary principal entire total overall same central")


class Lexicon:
    def __init__(self, sentences: Sequence[ParsedSentence]) -> None:
        self._before_phrase: dict[tuple[str, ...], str] = {}
        self._before_noun: dict[str, Counter[str]] = defaultdict(Counter)
        every = [word for sentence in sentences for word in sentence.parse.words]
        self._uses = Counter([word.lower for word in every])
        self._verb_uses = Counter([word.lower for word in every if word.is_verb])
        self._definite = Counter([word.head.lower for word in every if word.lower == "the" and word.head])
        self._spellings = Counter([word.text for word in every if word.index])
        self._predicative = Counter([word.lower for word in every if word.dep == "acomp"])
        for sentence in sentences:
            words = sentence.parse.words
            for word in words:
                if word.lower in ARTICLES:
                    phrase = tuple(other.lower for other in words[word.index + 1 : word.index + 5])
                    self._before_phrase.setdefault(phrase, word.lower)
                    self._before_phrase.setdefault(phrase[:2], word.lower)
                elif word.tag == "NN" and word.dep in ("nsubj", "dobj", "attr", "nsubjpass"):
                    determiner = word.child("det", "poss", "nummod")
                    article = "a" if determiner and determiner.lower == "an" else determiner.lower if determiner else ""
                    self._before_noun[word.lower][article] += 1

    def is_common(self, word: str) -> bool:
        """Whether a word with a capital owes it only to its place at the start of a sentence."""
        lower, capital = self._spellings[word.lower()], self._spellings[word]
        return lower > capital or (not capital and bool(lemmas_of(word.lower())))

    def is_often_lower(self, word: str) -> bool:
        return self._spellings[word.lower()] * 10 > self._spellings[word] > 0

    def is_always_definite(self, noun: str) -> bool:
        """Whether the book treats the noun as it would "sun" or "liver": there is only the one."""
        uses = self._spellings[noun]
        return uses >= 2 and self._definite[noun] >= 0.65 * uses and not self._before_noun[noun]["a"]

    def qualities(self, noun: Word | None) -> list[str]:
        """The noun's adjectives that can also follow "is": "soluble" can, the "chemical" of a messenger cannot."""
        adjectives = [word for word in (noun.having("amod") if noun else []) if word.tag == "JJ" and not word.children]
        return [word.text for word in adjectives if self._predicative[word.lower] * 6 > self._spellings[word.lower]]

    def is_mostly_verb(self, word: str) -> bool:
        return 2 * self._verb_uses[word] > self._uses[word]

    def follows_article(self, *words: str) -> bool:
        return words in self._before_phrase

    def article(self, words: list[Word], head: Word) -> str:
        """The article ("a", "the" or none) for a phrase that has none yet."""
        following = [word.lower for word in words if word.index > head.index][:1]
        modifiers = [word for word in words if word.index < head.index]
        if any(word.tag == "POS" for word in modifiers):
            return "" if words[0].tag.startswith("NNP") or words[0].is_plural else "a"
        if any(word.tag in ("JJS", "RBS") or word.lower in _UNIQUE for word in modifiers):
            return "the"
        if head.is_plural:
            return ""
        if len(words) > 3 and (seen := self._before_phrase.get(tuple(word.lower for word in words[:4]))):
            return "the" if seen == "the" else "a"
        if head.lower in _TAKES_A:
            return "a"
        if following in (["of"], ["between"]) or (head.lower in _TAKES_THE and not modifiers):
            return "the"
        counts = self._before_noun[head.lower]
        abstract = head.lower.endswith(("tion", "sis", "ism", "ness", "ity")) and not counts["a"] and not modifiers
        return "" if abstract or counts[""] > 2 * counts["a"] else "a"
