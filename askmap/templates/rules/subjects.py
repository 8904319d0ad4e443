"""Ask for the key term of which a sentence says something."""

import re
from collections.abc import Iterator, Mapping, Sequence

from askmap.core.leaks import leaked
from askmap.core.records import Fact
from askmap.core.text import share, stems
from askmap.core.word_forms import inflect
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import is_past
from askmap.templates.rules.clauses import BareClause
from askmap.templates.rules.lines import LineWithTerms
from askmap.templates.rules.questions import RecallQuestion
from askmap.templates.rules.sorts import Sorts

_LOOSE = re.compile(
    r"\b(?:important|very|many|several|various|variety|number of|different|other|another|more|less|similar\w*|same"
    r"|not|no|never|may|might|could|should|would|some|certain|specific|well|too|role|common|popular|we|our|us"
    r"|includes?|either|both|two|three|four|five|(?:can|have|has) been|referred|you|example"
    r"|differ\w*|vary|varies|than|because|refers?|means|called|known as|defined|named|term)\b"
)
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
_SHORTEST, _LONGEST = 4, 22
_RESTATES = 0.4


def ask_subject(
    line: LineWithTerms, definitions: Mapping[str, Sequence[Fact]], sorts: Sorts, *, is_picked: bool
) -> Iterator[RecallQuestion]:
    """ "Which hormone maintains the lining of the uterus?" """
    clause = line.clause
    term = line.term_of(clause.core) if clause and line.sentence.statement else None
    if clause is None or term is None or not (meanings := definitions.get(term.term)):
        return
    said = _in_singular(line, clause)
    if said is None or _LOOSE.search(said) or leans(line.parse, clause.predicate):
        return
    content = stems(said)
    if len(content) < _SHORTEST or len(said.split()) > _LONGEST or _restates(content, meanings):
        return
    if clause.runs_on or not _is_one_clause(clause) or (is_past(clause.verb) and not term.usage.past):
        return
    if clause.verb.lemma == "be" and not re.match(r"\w+ (?:the (?:\w+est|most|first|only) |responsible for)", said):
        return
    topic = f"subject {term.term} {' '.join(sorted(content))}"
    sort = sorts.of(term)
    # A skull is no bone, though its definition opens with one, if it "consists of eight bones".
    if sort is None or stems(sort) <= content:
        return
    question, short = clause.framed(f"which {sort} {said}?"), sorts.short_forms(term)
    # "Which type of bond" leaves few rivals, so a sentence that teachers would pick need not echo the definition.
    if is_picked and sort == sorts.type_of(term) and not leaked(short[0], question):
        yield RecallQuestion(question, term.spelling, "term", topic, about=term, accepted=(*term.names, *short))
    else:
        yield RecallQuestion(question, term.spelling, "term", topic, term=term, accepted=short)


def _is_one_clause(clause: BareClause) -> bool:
    """The parser may hang "and the trachea leads to the lungs" on the object."""
    finite = [word for word in clause.predicate if word.tag in ("VBZ", "VBP", "VBD") and word.dep in ("conj", "ccomp")]
    is_joined = any(word.dep != "ccomp" and word.head is not clause.verb for word in finite)
    return (
        not is_joined
        and len(clause.frame.split()) <= 6
        and not re.search(r"\b(?:its|their|like|some|as|same)\b", clause.frame)
    )


def _restates(content: frozenset[str], meanings: Sequence[Fact]) -> bool:
    return any(max(share(content, stems(fact.end)), share(stems(fact.end), content)) > _RESTATES for fact in meanings)


def _in_singular(line: LineWithTerms, clause: BareClause) -> str | None:
    """ "Which hormone" needs a singular verb, whatever the sentence has."""
    said = line.say(clause.predicate)
    finite = clause.verb.child("aux", "auxpass") or clause.verb
    if finite.tag not in ("VBP", "VBZ", "VBD", "MD"):
        return None
    if not clause.subject.is_plural and finite.tag != "VBP":
        return said
    if clause.verb.having("conj", "attr") or re.search(r"\b(?:they|their|them\w*|each|both|all|together)\b", said):
        return None
    singular = _SINGULAR.get(finite.lower, inflect(finite.lemma, "VBZ") if finite.tag == "VBP" else finite.text)
    return re.sub(rf"\b{re.escape(finite.text)}\b", singular, said, count=1)
