"""Ask for the end of a sentence about a key term: where the thing is, what it is made of, what it makes."""

import re
from collections.abc import Iterator, Mapping, Sequence

from askmap.core.parse import Word
from askmap.core.records import Fact
from askmap.core.text import share, stems
from askmap.extraction.standalone import leans
from askmap.templates.rules.clauses import BareClause
from askmap.templates.rules.lines import LineWithTerms
from askmap.templates.rules.questions import RecallQuestion

_HEDGE = re.compile(r"(?:is |are )?((?:usually|typically|generally|often|mainly|primarily|mostly|commonly|largely) )")
_PARTS, _OTHER = "feature specification", "concept completion"
# The words between the subject and the key, the question word, and Graesser's category.
_ASKS = (
    (r"(?:occurs?|takes? place) (?=(?:in|within|inside) the )", "where", _OTHER),
    (r"(?:is|are) (?:located|found|situated) (?=in |within |on |at |near |be[hnl])", "where", _OTHER),
    (r"(?:is|are) (?:produced|made|synthesized|stored|formed) (?=(?:in|within) (?!response|\w+ to ))", "where", _OTHER),
    (r"(?:occurs?|begins?|ends?|takes? place) (?=during |at about )", "when", _OTHER),
    (r"consists? of |(?:is|are) (?:made up of|made of|composed of|comprised of|made from) ", "what", _PARTS),
    (r"(?:is|are) (?:divided|subdivided) into ", "what", _PARTS),
    (r"(?:secretes?|stores?|carry|carries|transports?|connects?|separates?|measures?|emphasizes?) ", "what", _OTHER),
    (r"(?:focus(?:es)? on|develops? into|gives? rise to|feeds? on) ", "what", _OTHER),
    (r"(?:is|are) (?:(?:secreted|produced|released) by|converted (?:in)?to|derived from|measured in) ", "what", _OTHER),
)
_PART_OF_IT = re.compile(
    r"\b(?:many|several|various|variety|number of|other|others|another|some|certain|specific|different|more|additional"
    r"|two|three|four|five|such as|including|not|but|when|if|because|as|so|to be|series|called|by \w+ing)\b|, \w+ing\b"
)
_LONGEST_KEY = 16
_RESTATES = 0.5


def ask_end(line: LineWithTerms, definitions: Mapping[str, Sequence[Fact]]) -> Iterator[RecallQuestion]:
    """ "Where does glycolysis take place?" """
    clause = line.clause
    term = line.term_of(clause.core) if clause and line.sentence.statement else None
    if clause is None or term is None or (clause.core[0].lower in ("a", "an") and clause.frame):
        return
    # "Also produces" gives only a part of what it produces.
    if len(clause.frame.split()) > 4 or re.search(r"\b(?:also|[Ii]n addition|too|[Ll]ike)\b", line.parse.text):
        return
    words = clause.predicate
    joined = clause.verb.having("conj")
    if clause.runs_on or any(word in words for word in (*joined, *clause.verb.having("advcl", "neg"))):
        return
    said = line.say(words)
    adverb = hedge[1] if (hedge := _HEDGE.match(said)) else ""
    said = said.replace(adverb, "", 1)
    for pattern, opener, category in _ASKS:
        if (found := re.match(pattern, said)) and _is_whole(key := said[found.end() :], words, line):
            if all(share(stems(key), stems(fact.end)) < _RESTATES for fact in definitions.get(term.term, ())):
                does, verb = _inverted(clause, found[0].strip())
                question = clause.framed(f"{opener} {does} {line.say(clause.core)} {adverb}{verb}?")
                topic = f"end {term.term} {opener} {clause.verb.lemma}"
                yield RecallQuestion(question, key, "object", topic, category, about=term)
            return


def _is_whole(key: str, words: Sequence[Word], line: LineWithTerms) -> bool:
    return not _PART_OF_IT.search(key) and len(key.split()) <= _LONGEST_KEY and not leans(line.parse, words)


def _inverted(clause: BareClause, verb: str) -> tuple[str, str]:
    """The auxiliary that goes before the subject, and what is left of the verb."""
    first, _, rest = verb.partition(" ")
    if first in ("is", "are", "was", "were"):
        return first, rest
    return "does" if clause.verb.tag == "VBZ" else "do", f"{clause.verb.lemma} {rest}".strip()
