import pytest

from askmap.generation.mending import mend

SOURCE = "Bolívar met Álvaro, who founded a party, and spoke of α and β rays."


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("Whom did Bol<unk>var meet?", "Whom did Bolívar meet?"),
        ("Why did <unk>lvaro founded a party?", "Why did Álvaro found a party?"),
        ("Who spoke of <unk> rays?", "Who spoke of <unk> rays?"),
        ("Why did the party founded by Calles last?", "Why did the party founded by Calles last?"),
    ],
)
def test_a_slip_is_mended_only_where_the_remedy_is_sure(written, mended):
    assert mend(written, SOURCE) == mended
