import pytest

from askmap.core.records import Evidence, Fact, Phrase, Question, Term
from askmap.generation.answering import recover_keys
from askmap.generation.checks import first_failure
from askmap.generation.checks.assumes import assumes
from askmap.generation.drafts import Draft
from askmap.generation.duplicates import Asked
from askmap.generation.rewriting import is_faithful, says_the_same
from askmap.planner import Plan

SOURCE = "Desert plants often open their pores at night because cool air slows the loss of water."
KEY = "because cool air slows the loss of water"


def written(text, key=KEY, passage=SOURCE):
    plan = Plan("short-answer", key, ("plant",), 1.0, phrase=Phrase(key, "reason"))
    return Draft(Question("q", "short-answer", text, key, source="neural"), plan, SOURCE, passage)


def test_a_view_keeps_its_owner():
    source = "Mill owners saw child labour as a duty, one that improved poor families by teaching thrift and order."
    key = "by teaching thrift and order"
    plan = Plan("explanation", key, (), 1.0, phrase=Phrase(key, "means"))

    def fails(text):
        return assumes(Draft(Question("q", "explanation", text, key, source="neural"), plan, source))

    assert fails("How did mill owners improve poor families?")
    assert not fails("According to mill owners, how did child labour improve poor families?")


def test_a_name_from_the_sentence_before_is_not_lent_to_another_thing():
    source, key = "The treaty settled the border by following the river.", "by following the river"
    plan = Plan("explanation", key, (), 1.0, phrase=Phrase(key, "means"))
    question = Question("q", "explanation", "How did the Marlow treaty settle the border?", key, source="neural")
    assert assumes(Draft(question, plan, source, context="It went further than the Marlow plan."))
    assert not assumes(Draft(question, plan, source, context="Both sides signed the Marlow treaty."))


def for_term(text, term, choices=()):
    kind = "multiple-choice" if choices else "prompt"
    return Draft(Question("q", kind, text, term, choices=choices), Plan(kind, term, (), 1.0), "", "", Term("t", term))


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("Why do desert plants often open their pores at night?", None),
        ("Why do desert plants open their pores at night?", "assumes"),
        ("Why do most desert plants often open their pores at night?", "assumes"),
        ("Why do tall desert plants often open their pores at night?", "assumes"),
        ("Why do desert plants often not open their pores at night?", "assumes"),
        ("Why do pores often open their desert plants at night?", "garbled"),
        ("Why do desertal plants often open their pores at night?", "garbled"),
        ("Why do these plants often open their pores at night?", "needs-context"),
        ("Why do desert plants often open their pores in cool air?", "gives-away"),
        ("Why do plants often open?", "vague"),
        ("When do desert plants often open their pores at night?", "malformed"),
        ("Why do desert plants often open their <unk> at night?", "malformed"),
    ],
)
def test_a_written_question(text, check):
    assert first_failure(written(text)) == check


def test_a_word_of_the_key_is_a_clue_unless_the_choices_share_it():
    stem = "Which term refers to a stimulus that elicits a reflex without training?"
    key = "unconditioned stimulus"
    assert first_failure(for_term(stem, key, (key, "neutral stimulus", "conditioned stimulus", "habit"))) is None
    assert first_failure(for_term(stem, key, (key, "extinction", "shaping", "habit"))) == "gives-away"
    assert (
        first_failure(for_term("What is the term for a symbiotic bond of two living species?", "symbiosis"))
        == "gives-away"
    )


def test_the_answerer_must_come_to_the_same_key(models):
    text = "Why do desert plants often open their pores at night?"
    drafts = [written(text), written(text, key="to attract moths"), written(text, passage="Tides follow the moon.")]
    assert recover_keys(drafts, models) == [True, False, False]


def test_a_near_duplicate_needs_the_same_key(models):
    first, reworded, sibling = (
        Question("1", "prompt", "Which hormone lowers blood glucose?", "insulin"),
        Question("2", "cloze", "_____ is a hormone that lowers blood glucose.", "insulin"),
        Question("3", "prompt", "Which hormone raises blood glucose?", "glucagon"),
    )
    vectors = models.embed([first.question, reworded.question, sibling.question])
    asked = Asked()
    asked.add(first, vectors[0])
    assert (asked.repeats(reworded, vectors[1]), asked.repeats(sibling, vectors[2])) == (True, False)


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("What is the term for unfair treatment of people because of their race?", "racism"),
        ("What is the term for the gland behind the sternum that makes thymosin?", "thymus"),
        ("What is the term for the growth of emotions and of social bonds?", "psychosocial development"),
    ],
)
def test_a_part_of_a_word_gives_its_key_away(stem, key):
    assert first_failure(for_term(stem, key)) == "gives-away"


@pytest.mark.parametrize(
    ("rewritten", "same"),
    [
        ("What do some bacteria usually need?", True),
        ("What do bacteria usually need?", False),
        ("What do some bacteria need?", False),
        ("What do some bacteria usually not need?", False),
        ("What do some soil bacteria usually need?", False),
    ],
)
def test_a_rewrite_keeps_polarity_and_qualifiers(rewritten, same):
    assert says_the_same("Some bacteria usually need what?", rewritten) == same


@pytest.mark.parametrize(
    ("rewritten", "faithful"),
    [
        ("Who were the Jacobins?", True),
        ("What were Jacobins?", False),
        ("Who were the Girondins?", False),
        ("In Russia, who were the Jacobins?", False),
        ("Who were the radical Jacobins who demanded a republic?", False),
        ("Who were not the Jacobins?", False),
    ],
)
def test_a_reworded_definition_only_mends_its_grammar(rewritten, faithful):
    question = Question("q", "definition", "What were Jacobins?", "radical deputies who demanded a republic")
    draft = Draft(question, Plan("definition", "", ("Jacobins",), 1.0), "", context="The French Revolution.")
    assert is_faithful(draft, rewritten) == faithful


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("A gas that plays an important part in plant life is _____.", "vague"),
        ("The heart has four chambers; each of the upper two is called a(n) _____.", "malformed"),
        ("The gas that green plants release in sunlight is _____.", None),
    ],
)
def test_a_cloze_says_one_thing_that_singles_out_its_key(text, check):
    draft = Draft(Question("q", "cloze", text, "oxygen"), Plan("cloze", "oxygen", (), 1.0), "", "", Term("t", "oxygen"))
    assert first_failure(draft) == check


def test_a_definition_is_not_asked_from_both_ends(models):
    meaning = Question("1", "definition", "What is erosion?", "the wearing away of soil by wind or water")
    naming = Question("2", "short-answer", "What is the wearing away of soil by water called?", "erosion", typed=True)
    asked, vectors = Asked(), models.embed([meaning.question, naming.question])
    asked.add(meaning, vectors[0])
    assert asked.repeats(naming, vectors[1])


def test_the_reason_for_a_name_is_not_asked_as_a_reason_for_the_thing():
    source, key = (
        "The gas in soda water is called carbon dioxide because it has two oxygens.",
        "because it has two oxygens",
    )
    plan = Plan("explanation", key, (), 1.0, phrase=Phrase(key, "reason"))
    asked = Question("q", "explanation", "Why is the gas in soda water carbon dioxide?", key, source="neural")
    assert first_failure(Draft(asked, plan, source, source)) == "assumes"


@pytest.mark.parametrize(
    ("rewritten", "faithful"),
    [
        ("What is the term for the situation in which a program shows a message and waits for input?", True),
        ("What is the term for a program that shows a message and waits for input?", False),
        ("Which message is it when a program shows a message and waits for input?", False),
    ],
)
def test_a_rewrite_leaves_the_words_of_a_definition_as_they_are(rewritten, faithful):
    meaning = "when a program shows a message and waits for input"
    fact = Fact("f", "prompt", "definition", meaning, False, None, (Evidence("s", meaning),))
    question = Question("q", "prompt", f"What term describes the situation in which {meaning[5:]}?", "prompt")
    draft = Draft(question, Plan("prompt", "prompt", (), 1.0, facts=(fact,)), meaning, context="Programs.")
    assert is_faithful(draft, rewritten) == faithful
