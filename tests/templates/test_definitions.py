import pytest

from askmap.core.records import Evidence, Fact, Term, Usage, Wording
from askmap.templates.definitions import ask_meaning


@pytest.mark.parametrize(
    ("name", "phrase", "plural", "genus", "meaning", "question"),
    [
        ("Levellers", "Levellers", True, "radical", "radicals who sought a wider vote", "Who were the Levellers?"),
        ("Balfour Declaration", None, False, "letter", "a letter of 1917", "What was the Balfour Declaration?"),
        ("guilds", "guilds", True, "club", "a club of craftsmen in Europe", "What was a guild?"),
        ("monarchy", "monarchy", False, "rule", "rule by a king or queen", "What is monarchy?"),
        ("malaria", "malaria", False, "disease", "a disease that spreads by mosquitoes", "What is malaria?"),
        ("enclosure", "enclosure", False, "practice", "a practice that fenced off land", "What was enclosure?"),
        ("phony war", "a phony war", False, "term", "a term coined in 1939", "What did the term “phony war” refer to?"),
    ],
)
def test_a_term_of_a_history_is_asked_as_what_it_is(name, phrase, plural, genus, meaning, question):
    term = Term("t", name, usage=Usage(phrase, plural=plural, past=True))
    wording = Wording(object=meaning, genus=genus)
    fact = Fact("f", name, "definition", meaning, False, None, (Evidence("s", ""),), wording=wording)
    assert ask_meaning(term, fact) == question
