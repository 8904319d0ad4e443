"""The words by which a question says what sort of thing it wants: "which hormone", "which type of joint"."""

from collections import Counter
from collections.abc import Mapping, Sequence

from askmap.core.leaks import leaked
from askmap.core.records import Fact, Term
from askmap.core.text import wordset
from askmap.extraction.classes import class_of
from askmap.extraction.inflection import lemma
from askmap.templates.definitions import is_nameable

# One says "which theory", and not "which type of theory".
_NAMED_BY_HEAD = wordset("""
    act amendment treaty law battle war compromise doctrine plan party movement theory model perspective hypothesis
    principle effect stage phase period disorder syndrome test scale lobe gland hormone system cycle zone
""")
_NO_TYPES = wordset("theory model perspective hypothesis effect stage phase period system group behavior cortex")
_TOO_BROAD = wordset("part area portion space group step time age era material substance sac messenger")


class Sorts:
    def __init__(self, terms: Mapping[str, Term], definitions: Mapping[str, Sequence[Fact]]) -> None:
        self._definitions = definitions
        self._heads = Counter(_head(terms[name]) for name in definitions if " " in terms[name].spelling)

    def of(self, term: Term) -> str | None:
        head = _head(term)
        if " " in term.spelling and head in _NAMED_BY_HEAD:
            return head
        if sort := self.type_of(term):
            return sort
        genus = next((fact.wording.genus for fact in self._definitions.get(term.term, ())), "")
        is_named = is_nameable(genus) or (term.is_name and class_of(genus) in ("rule", "event"))
        return genus if is_named and genus not in _TOO_BROAD and not leaked(term.spelling, genus) else None

    def type_of(self, term: Term) -> str | None:
        """ "Type of aggression", for one of several terms that end in that word."""
        words, head = term.spelling.split(), _head(term)
        if len(words) < 2 or {"of", "or"} & set(words) or term.is_name or head in _NO_TYPES or self._heads[head] < 2:
            return None
        return f"type of {head}"

    def short_forms(self, term: Term) -> tuple[str, ...]:
        """Asked for a type of joint, a student may answer "synovial"."""
        return (term.spelling.rpartition(" ")[0],) if self.type_of(term) else ()


def _head(term: Term) -> str:
    return lemma(term.spelling.partition(" of ")[0].split()[-1].lower())
