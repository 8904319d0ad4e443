"""Take a definition apart, so that templates can ask for its term in a natural sentence.

A glossary writes "stimulus that elicits a reflex". A question needs "a stimulus that elicits a reflex".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from askmap.core.parse import Parse, Word
from askmap.core.records import Wording
from askmap.core.text import indefinite, wordset
from askmap.extraction.sentences import ParsedSentence

_LEAD_IN = re.compile(
    r"(?:refers? to|referring to|(?:(?:an?|the) )?(?:\w+ )?(?:name|term|nickname|label|phrase|expression|word)"
    r" (?:for|given to|applied to|used for|referring to|that refers to|describing|(?:used|coined) to (?:describe|refer to)|that describes)) "
)
_DETERMINERS = wordset(
    "a an the any all one two three four five six several some each either those our how what something someone anything"
)
_OPENS_CLAUSE = wordset(
    "when in if to also of for by with at from as according where relating pertaining describing not"
)
_VERBS_NOT_NOUNS = re.compile(
    r"(?:states|holds|claims|says|views|focuses|looks|uses|measures|results|acts|forms|controls|looks) (?:that|on|at|the|an?|in|from|as|how)\b"
)
_TAKES_THE = wordset(
    "ability tendency process belief idea view principle study act practice extent degree capacity amount number way notion failure inability fact state"
)
_TAKES_A = wordset("""
    type form kind sort group set series pair collection system class category layer unit measure method technique
    branch subfield member piece period cluster network bundle strip mixture combination sequence pattern
    feeling sense lack change loss disorder condition model theory style version variety subset chain
""")
_UNIQUE = wordset("first second third last only main primary principal entire total overall same central")
_IN_NOUN_PHRASE = (
    "JJ",
    "JJR",
    "JJS",
    "NN",
    "NNS",
    "NNP",
    "NNPS",
    "HYPH",
    "POS",
    "CD",
    "DT",
    "RB",
    "RBS",
    "VBN",
    "VBG",
    "``",
    "''",
    "PRP$",
)
CARRIER = "We discuss "


class Articles:
    """Which articles the book puts before its nouns and phrases."""

    def __init__(self, sentences: Sequence[ParsedSentence]) -> None:
        self.before_phrase: dict[tuple[str, ...], str] = {}
        self.before_noun: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            words = sentence.parse.words
            for word in words:
                if word.lower in ("a", "an", "the"):
                    self.before_phrase.setdefault(
                        tuple(other.lower for other in words[word.index + 1 : word.index + 5]), word.lower
                    )
                elif word.tag == "NN" and word.dep in ("nsubj", "dobj", "attr", "nsubjpass"):
                    determiner = word.child("det", "poss", "nummod")
                    self.before_noun[word.lower][
                        determiner.lower.replace("an", "a") if determiner else ""
                    ] += 1

    def choose(self, words: list[Word], head: Word) -> str:
        """ "a", "the" or "" for a phrase that has no article yet."""
        following = [word.lower for word in words if word.index > head.index][:2]
        modifiers = [word for word in words if word.index < head.index]
        if any(word.tag == "POS" for word in modifiers):
            return "" if words[0].tag.startswith("NNP") or words[0].is_plural else "a"
        if any(word.tag in ("JJS", "RBS") or word.lower in _UNIQUE for word in modifiers):
            return "the"
        if head.is_plural:
            return ""
        if seen := self.before_phrase.get(tuple(word.lower for word in words[:4])):
            return "the" if seen == "the" else "a"
        if head.lower in _TAKES_A:
            return "a"
        if following[:1] in (["of"], ["between"]) or (head.lower in _TAKES_THE and not modifiers):
            return "the"
        counts = self.before_noun[head.lower]
        return "" if counts[""] > 2 * counts["a"] else "a"


def first_statement(meaning: str) -> str:
    """The definition proper, without any further sentences, and with no capital or full stop of its own."""
    text = re.split(r"(?<=[a-z)]{2}\.)\s+(?=[A-Z])", meaning, maxsplit=1)[0].strip()
    text = re.sub(r"(?<![A-Z]\.[A-Z])(?<!etc)\.$", "", text)
    return re.sub(r"^(An?|The|Any|One)\b(?= )", lambda match: match[0].lower(), text)


def _noun_phrase(meaning: str) -> str | None:
    """The part before any semicolon, if it opens as a noun phrase would."""
    from lemminflect import getAllLemmas

    text = meaning.partition(";")[0].strip()
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    first = text.partition(" ")[0].lower()
    classes = getAllLemmas(first)
    is_verb = "VERB" in classes and "NOUN" not in classes and not first.endswith(("ing", "ed", "en"))
    return None if not text or first in _OPENS_CLAUSE or is_verb or _VERBS_NOT_NOUNS.match(text) else text


def carrier(meaning: str) -> str:
    """A sentence around the definition, because the parser misreads a fragment."""
    text = _noun_phrase(meaning) or "thing"
    return f"{CARRIER}{'' if _has_determiner(text) else 'the '}{text}."


def _has_determiner(text: str) -> bool:
    return text.partition(" ")[0].lower() in _DETERMINERS


def take_apart(
    meaning: str, parse: Parse, articles: Articles, *, from_glossary: bool
) -> tuple[Wording, Word | None]:
    """The definition's wording and its head noun. `parse` is that of its carrier."""
    text = _noun_phrase(meaning)
    if text is None:
        return Wording(), None
    words = parse.words[2 if _has_determiner(text) else 3 : -1]
    if not words or parse.cover(words) != text:
        return Wording(), None
    if _is_clause(words):
        return Wording(), None
    if re.match(
        r"[a-z]+ing (?:an?|the|to|that|on|with|in|out|up|from|one|oneself|someone|something|\w+ly)\b", text
    ):
        return Wording(object=text, genus="act"), None
    head = _head(words)
    if head is None:
        return Wording(object=text if _has_determiner(text) or not from_glossary else ""), None
    phrase = text
    if from_glossary and not _has_determiner(text):
        gerund = words[0].lower.endswith("ing") and words[0] is not head
        if gerund and not head.is_plural and words[0].lower not in ("living", "underlying", "ongoing"):
            return Wording(), None
        article = articles.choose(words, head)
        phrase = indefinite(text) if article == "a" else f"{article} {text}".strip()
    genus = head
    if head.lemma in ("type", "kind", "form") and parse.words[head.index + 1].lower == "of":
        genus = _head(words[words.index(head) + 2 :]) or head
    kind, trait = _halves(parse, words, genus)
    return Wording(object=phrase, genus=genus.lemma, kind=kind, trait=trait), head


def _is_clause(words: list[Word]) -> bool:
    """Some glossaries state a theory, "people avoid losses", where others would name a thing."""
    for word in words:
        if (
            word.tag.startswith(("W", "PRP"))
            and word.tag != "PRP$"
            or word.dep == "mark"
            or word.lower in ("that", "(")
        ):
            return False
        if word.tag in ("VBZ", "VBP", "MD") or (word.tag == "VBD" and word.dep in ("ccomp", "ROOT")):
            return word.dep != "relcl"
    return False


def _head(words: list[Word]) -> Word | None:
    """The last noun before the first preposition or clause. Tags are surer here than the tree is."""
    head = None
    for word, following in zip(words, [*words[1:], None], strict=False):
        hyphenated = following is not None and following.tag == "HYPH"
        after_noun = head is not None and head.index == word.index - 1
        if word.tag in (",", "CC") and head is None:
            continue
        if word.tag not in _IN_NOUN_PHRASE and not hyphenated:
            break
        if after_noun and not word.is_noun and word.tag not in ("HYPH", "POS") and not hyphenated:
            break
        if word.is_noun and not hyphenated:
            head = word
    return head


def _halves(parse: Parse, words: list[Word], head: Word) -> tuple[str, str]:
    """ "a hormone that lowers glucose" as "hormone" and "lowers glucose"."""
    rest = words[words.index(head) + 1 :]
    if len(rest) < 3 or rest[0].lower not in ("that", "which") or rest[0].dep not in ("nsubj", "nsubjpass"):
        return "", ""
    kind = [
        word for word in words if word.index <= head.index and word.lower not in ("a", "an", "the", "any")
    ]
    if not kind or kind[0].lower in _DETERMINERS or not (rest[1].is_verb or rest[1].tag in ("MD", "RB")):
        return "", ""
    return parse.cover(kind), parse.cover(rest[1:])
