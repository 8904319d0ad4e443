from contextlib import closing

import pytest

from askmap.core.errors import ModelError
from askmap.models import ModelNames, Models, suite
from askmap.models.parser import DEFAULT_PARSER, Parser, locate_parser
from askmap.models.parser_process import ParserProcess


def test_the_process_parses_as_this_one_does():
    folder, ticks = locate_parser(DEFAULT_PARSER), []
    paragraphs = [f"Cell {number} divides. Its “daughters” grow." for number in range(520)]
    with closing(ParserProcess(folder)) as process:
        parsed = process.parse(paragraphs, lambda done, total: ticks.append(done))
    assert parsed == Parser(folder).parse(paragraphs, lambda done, total: None)
    assert ticks == [0, 512, 520]


def test_a_parser_that_fails_in_the_process_is_still_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(suite, "is_ours", lambda: True)
    monkeypatch.setattr(suite, "workers", lambda: 2)
    (tmp_path / "config.cfg").write_text("")
    (tmp_path / "meta.json").write_text("{}")
    models = Models(ModelNames(parser=str(tmp_path)))
    with models.parser_ahead(), pytest.raises(ModelError, match="Cannot load the parser"):
        list(models.parse(["Cells divide."]))
