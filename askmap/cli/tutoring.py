"""The tutor in a terminal, or over lines of JSON."""

import json
import shutil
import sys
import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from askmap.cli import options
from askmap.cli.display import say
from askmap.core.errors import RequestError
from askmap.core.files import check_target, replacing

if TYPE_CHECKING:
    from askmap.api import Turn, Tutor

_LONGEST_LINE = 1 << 20
_WIDEST = 100
_NOT_A_REPLY = 'Send one JSON object a line: {"reply": "…"} or {"finish": true}.'


@click.command()
@click.argument("map")
@click.option("-n", type=int, help="How many questions to practise. By default ten, or all of a set.")
@click.option("--state", "state_file", metavar="FILE", help="Save the practice here after each turn, and resume it.")
@options.filters()
@options.device
@click.option("--json", "as_json", is_flag=True, help="Read and print one JSON object a line.")
def tutor(map: str, n: int | None, state_file: str | None, as_json: bool, **given: Any) -> None:
    """Practise a map's questions, with hints on a miss.

    Answer in your own words, or say hint, skip or quit.

    Example: askmap tutor biology.askmap --section 5.1 -n 5
    """
    from askmap import api
    from askmap.api.places import path

    file = None if state_file is None else path(state_file)
    state = _read_state(file) if file else None
    models = options.read_models(given)
    session = api.tutor(map, filters=options.read_filters(given), n=n, state=state, models=models)
    if state:
        ended = f"The practice in {file} is over. For a new one, delete that file or name another."
        say(ended if session.turn.is_last else f"Going on with the practice in {file}.")
    elif not as_json:
        say("Answer in your own words, or say “hint”, “skip” or “quit”.")
    show = _print_json if as_json else _print_turn
    try:
        _converse(session, file, as_json=as_json)
    except EOFError, KeyboardInterrupt:
        # The saved practice stays open, though this sitting gets its summary.
        show(session.finish())
        say(f"To go on, run again with --state {file}." if file else None)


def _converse(session: Tutor, file: Path | None, *, as_json: bool) -> None:
    turn, is_first = session.turn, True
    while True:
        if file:
            with replacing(file) as scratch:
                scratch.write_text(json.dumps(session.state) + "\n", encoding="utf-8")
        if as_json:
            _print_json(turn)
        else:
            _print_turn(turn, with_question=is_first)
        if turn.is_last:
            return
        reply = _json_reply() if as_json else "" if turn.expects == "nothing" else _typed_reply()
        turn, is_first = session.finish() if reply is None else session.reply(reply), False


def _read_state(file: Path) -> dict[str, Any] | None:
    from askmap.tutor.state import parse

    check_target(file, force=True)
    if not file.exists():
        return None
    try:
        state: dict[str, Any] = json.loads(file.read_bytes())
        parse(state)
    except (ValueError, RecursionError, RequestError) as error:
        cause = f" {error}" if isinstance(error, RequestError) else " It is not a tutor’s saved state."
        raise RequestError(f"Cannot resume from {file}, which was left as it is.{cause} Name another file.") from error
    return state


def _line() -> str:
    """As bytes, so that no input can fail to decode; and only so much of a line that has no end."""
    line = rest = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
    if not line:
        raise EOFError
    while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(_LONGEST_LINE)
    return line.decode("utf-8-sig", "replace")


def _typed_reply() -> str:
    click.echo("> ", nl=False)
    try:
        return _line()
    finally:
        if not (sys.stdin and sys.stdin.isatty()):
            click.echo()


def _json_reply() -> str | None:
    """None to finish. A line that is no reply gets an error, and uses up no try."""
    while True:
        try:
            message = json.loads(_line())
        except ValueError, RecursionError:
            message = None
        match message:
            case {"finish": True}:
                return None
            case {"reply": str(reply)}:
                return reply
        click.echo(json.dumps({"error": _NOT_A_REPLY}, ensure_ascii=False))


def _print_json(turn: Turn) -> None:
    from askmap.export.jsonl import json_line

    click.echo(json_line(asdict(turn)))


def _print_turn(turn: Turn, *, with_question: bool = False) -> None:
    from askmap.tutor.choices import letter

    _print(turn.feedback)
    is_shown = turn.move == "ask" or (with_question and not turn.is_last)
    if is_shown:
        click.echo(f"\n{'Again' if turn.again else 'Question'} {turn.number} of {turn.total}")
        _print(turn.text if turn.move == "ask" else turn.question)
        for number, term in enumerate(turn.to_match, 1):
            _print(term, f"  {number}. ")
        for index, choice in enumerate(turn.choices):
            _print(choice, f"  {letter(index)}. ")
    if turn.is_last:
        click.echo()
    if turn.move != "ask":
        _print(turn.text)
    if turn.reread:
        click.echo("To reread:")
    for reading in turn.reread:
        _print(f"{reading.label}. {reading.why}", "  - ")


def _print(text: str, label: str = "") -> None:
    # A book's text must not be able to send commands to the terminal.
    text = "".join(char if char.isprintable() else " " for char in text)
    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else sys.maxsize
    if text:
        click.echo(textwrap.fill(text, max(width, 20), initial_indent=label, subsequent_indent=" " * len(label)))
