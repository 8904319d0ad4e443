import json
import subprocess
import sys

from askmap import api


def tutor(*arguments, typed=b""):
    command = [sys.executable, "-m", "askmap", "tutor", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True)


def test_json_gives_one_line_for_each_line_and_resumes(sample_map, tmp_path):
    before, state = sample_map.read_bytes(), tmp_path / "practice.json"
    options = [sample_map, "--json", "--kind", "definition", "-n", 2, "--state", state]
    result = tutor(*options, typed=b'{"reply": "hint"}\nnot json \xff\n')
    ask, hint, error, summary = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, ask["move"], hint["move"], summary["move"]) == (0, "ask", "hint", "summary")
    assert "reply" in error["error"]
    resumed, end = map(json.loads, tutor(*options, typed=b'{"finish": true}\n').stdout.splitlines())
    assert resumed == hint and end["reread"]
    assert sample_map.read_bytes() == before


def test_a_file_that_is_no_state_is_left_alone(sample_map, write):
    for file in (sample_map, write("notes.json", '{"mine": 1}')):
        before, result = file.read_bytes(), tutor(sample_map, "--state", file)
        assert (result.returncode, file.read_bytes()) == (2, before)
        assert b"Traceback" not in result.stderr


def test_the_terminal_gets_no_control_sequences(sample_map):
    asked = api.query(sample_map, "questions", api.Filters(kind="definition"))[0]
    api.decide(sample_map, asked.id, "edit", question="What is \x9b31m this?")
    result = tutor(sample_map, "--status", "edited", typed=b"tell me\nquit\n")
    assert b"31m this?" in result.stdout and b"To reread" in result.stdout
    assert "\x9b" not in result.stdout.decode()


def test_a_map_without_questions_says_how_to_get_them(write, tmp_path):
    api.build(write("book.md", "# Cells\n\nA **cell** is the smallest unit of life.\n"), tmp_path / "map.askmap")
    result = tutor(tmp_path / "map.askmap")
    assert result.returncode == 2 and b"askmap ask" in result.stderr
