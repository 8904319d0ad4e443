"""Learn from the book how a term is spelled, which article it takes, and whether it is plural."""

from collections import Counter
from collections.abc import Sequence

from askmap.core.records import Usage
from askmap.core.text import indefinite, tokens
from askmap.extraction.classes import NAMED_THINGS, class_of
from askmap.extraction.inflection import lemma
from askmap.extraction.lexicon import Lexicon
from askmap.extraction.sentences import Mention, ParsedSentence

_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "pobj", "attr", "oprd", "appos")


def find_spelling(name: str, uses: Sequence[tuple[ParsedSentence, Mention]], lexicon: Lexicon) -> str:
    """The name with the capitals that it has in the middle of a sentence."""
    inside = (sentence.parse.text[mention.start : mention.end] for sentence, mention in uses if mention.start)
    spellings = Counter(text for text in inside if text.lower() == name.lower())
    if spellings:
        return name.lower() if spellings[name.lower()] * 3 >= spellings.total() else spellings.most_common(1)[0][0]
    first = name.split()[0]
    if not name[1:].islower() or not first.replace("-", "").isalpha():
        return name
    return name.lower() if lexicon.is_common(first) or any(_is_common_noun(mention) for _, mention in uses) else name


def _is_common_noun(mention: Mention) -> bool:
    """The tagger takes a rare word at the start of a sentence for a name, unless it "is a hormone"."""
    genus = mention.head.head.child("attr") if mention.head.head else None
    has_own_capital = mention.head.start > mention.start or mention.head.tag.startswith("NNP")
    return not has_own_capital or (
        genus is not None and mention.head.start == mention.start and class_of(genus.lemma) in NAMED_THINGS
    )


def find_usage(name: str, uses: Sequence[tuple[ParsedSentence, Mention]], *, past: bool) -> Usage:
    same = [use for use in uses if tokens(use[0].parse.text[use[1].start : use[1].end]) == tokens(name)]
    if same and _is_adjective([mention for _, mention in same]) and not _is_counted(name, uses):
        return Usage(word_class="adjective")
    if (
        same
        and all(
            mention.head.tag in ("VB", "VBP", "VBZ", "VBD") and mention.head.dep not in _ARGUMENTS
            for _, mention in same
        )
        and " " not in name
    ):
        return Usage(word_class="verb")
    plural = _is_plural(name, [mention for _, mention in same])
    votes: Counter[str] = Counter()
    for sentence, mention in same:
        if (article := _article(sentence, mention)) is not None:
            # The sentence that introduces a term shows its general use; later ones point back with "the".
            is_subject = mention.head.dep.startswith("nsubj")
            votes[article] += 6 if mention.bold and is_subject else 2 if mention.bold or is_subject else 1
    counted = any(mention.head.is_plural for _, mention in uses) and not plural
    article = _choose(votes, plural=plural, counted=counted, proper=name[0].isupper() and not name[:2].isupper())
    phrase = {None: None, "": name, "a": indefinite(name), "the": f"the {name}"}[article]
    return Usage(phrase, "noun", plural, past)


def _is_counted(name: str, uses: Sequence[tuple[ParsedSentence, Mention]]) -> bool:
    """ "Carbohydrate" may stand only before other nouns, but "carbohydrates" shows that it is one."""
    return any(mention.head.is_plural and mention.head.lower != name.lower() for _, mention in uses)


def _is_adjective(mentions: list[Mention]) -> bool:
    adjectival = sum(
        mention.head.dep in ("amod", "acomp")
        or (
            mention.head.tag in ("JJ", "VBN")
            and not mention.head.child("det")
            and mention.head.dep not in ("nsubj", "pobj", "dobj")
        )
        for mention in mentions
    )
    return adjectival > len(mentions) / 2


def _is_plural(name: str, mentions: list[Mention]) -> bool:
    """The verbs that agree with it decide, as in "genetics is"; else its tags; else its form."""
    verbs = [
        verb.child("aux", "auxpass") or verb
        for mention in mentions
        if mention.head.dep.startswith("nsubj") and (verb := mention.head.head) and not mention.head.child("conj")
    ]
    agreement = sum(
        (verb.tag == "VBP" or verb.lower == "were") - (verb.tag == "VBZ" or verb.lower == "was") for verb in verbs
    )
    if agreement < 0 or name.endswith(("sis", "ss", "us")) or (name.endswith("ics") and not agreement):
        return False
    # The tagger takes "mitochondria" for a singular, but the verbs do not.
    looks_plural = lemma(name).lower() != name.lower() or (agreement > 0 and name.endswith(("a", "ae", "i")))
    return looks_plural or sum(mention.head.is_plural for mention in mentions) > len(mentions) / 2


def _article(sentence: ParsedSentence, mention: Mention) -> str | None:
    """The article, where the term is a whole noun phrase in a place that would show one."""
    head, before = (
        mention.head,
        [word for word in sentence.parse.words if word.end <= mention.start and word.text not in '“"'],
    )
    previous = before[-1] if before else None
    if head.dep not in _ARGUMENTS or any(child.lower == "of" and child.start > mention.end for child in head.children):
        return None
    if previous and previous.lower in ("a", "an", "the"):
        return "the" if previous.lower == "the" else "a"
    modified = any(child.end <= mention.start and child.tag not in ("``", ",") for child in head.children)
    # "Type of cell" and "the term cell" drop the article of any noun.
    dropped = previous and (
        previous.lower in ("term", "word", "(")
        or (previous.lower == "of" and previous.head and previous.head.lemma in ("type", "kind", "form", "sort"))
    )
    return None if modified or dropped or head.dep == "appos" else ""


def _choose(votes: Counter[str], *, plural: bool, counted: bool, proper: bool) -> str | None:
    if proper and votes["the"] > votes[""] + votes["a"]:
        return "the"
    if plural:
        return ""
    if votes["a"] and votes["a"] >= votes[""] and (counted or votes["a"] * 4 >= votes["the"]):
        return "a"
    if votes[""] and votes[""] * 2 >= votes["the"]:
        return ""
    if votes["the"]:
        return "a" if counted and votes["the"] < 6 else "the"
    return "a" if counted else None
