import pytest


@pytest.fixture
def frames(models):
    def frames(text):
        [[(_, parse)]] = models.parse([text])
        models.label([parse])
        return {word.sense: {role: head.text for role, head in word.arguments} for word in parse.words if word.sense}

    return frames


def test_roles_do_not_change_with_the_voice(frames):
    roles = {"ARG0": "Plants", "ARG1": "oxygen"}
    assert frames("Plants produce oxygen.")["produce.01"] == roles
    assert frames("Today oxygen is produced by Plants.")["produce.01"] == roles | {"ARGM-TMP": "Today"}


def test_senses_are_told_apart(frames):
    assert "lead.03" in frames("Smoking leads to cancer.")
    assert "leave.11" in frames("The army left the city.")


def test_a_noun_can_be_a_predicate(frames):
    assert frames("They resented the government's decision.")["decide.01"] == {"ARG0": "government"}


def test_a_sentence_longer_than_the_encoders_window_is_labelled(frames):
    assert frames("Plants produce " + "oxygen, sugar, " * 100 + "and starch.")["produce.01"]["ARG0"] == "Plants"
