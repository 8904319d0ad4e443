"""The options that several commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_args

import click

from askmap.core.records import Kind

if TYPE_CHECKING:
    from askmap.api import Filters, ModelNames

type Decorator = Callable[[Callable[..., object]], Callable[..., object]]

_FILTERS = {
    "section": "An id, a number such as 4.2, a range such as 4.1-4.3, or part of a title.",
    "term": "A key term, by any of its names.",
    "relation": "One of the 30 relations, such as is-a, has-part or has-consequence.",
    "kind": ", ".join(get_args(Kind)) + ".",
    "status": "new, accepted, edited or rejected.",
    "objective": "A learning objective, in words or by its id.",
    "set": "The name of a saved set.",
}
_MODELS = {
    "parser": "A spaCy model, by name or folder; or stanza.",
    "writer": "A T5 question writer, by Hugging Face name or folder.",
    "answerer": "An extractive answerer, by Hugging Face name or folder.",
    "embedder": "A sentence embedder, by Hugging Face name or folder.",
}

terms = click.option("--terms", metavar="FILE", help="Key terms to add: one a line, or CSV or XLSX with definitions.")
objectives = click.option(
    "--objectives", metavar="FILE", help="Your learning objectives: a list or a syllabus, as text, CSV or XLSX."
)
strategy = click.option(
    "--strategy",
    metavar="NAME",
    help="How to rank sentences: default, random, longest, concept, concept-type, hardest, novel, beginning, "
    "lexrank or mmr.",
)
device = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help="Where to run the models. By default on an NVIDIA GPU if there is one, else on the CPU.",
)
force = click.option("--force", is_flag=True, help="Replace an existing file.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, not a table.")
format = click.option(
    "--format",
    help="Of questions: jsonl, csv, xlsx, moodle, gift, qti12 (Canvas), qti21 (Blackboard), anki, report, worksheet, "
    "tutor-script. Of the map: graphml, facts-csv, svg. By default the extension decides.",
)


def _together(options: list[Decorator]) -> Decorator:
    def decorate(command: Callable[..., object]) -> Callable[..., object]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def filters(*only: str, without: str = "") -> Decorator:
    names = [name for name in only or _FILTERS if name != without]
    return _together([click.option(f"--{name}", multiple=True, help=_FILTERS[name]) for name in names])


def models(*names: str) -> Decorator:
    return _together([*(click.option(f"--{name}", metavar="NAME", help=_MODELS[name]) for name in names), device])


def read_filters(given: dict[str, Any]) -> Filters:
    from askmap.api import Filters

    return Filters(**{name: given[name] for name in _FILTERS if name in given})


def read_models(given: dict[str, Any]) -> ModelNames:
    from askmap.api import ModelNames

    return ModelNames(**{name: given[name] for name in (*_MODELS, "device") if name in given})


def read_mix(context: click.Context, parameter: click.Parameter, text: str | None) -> dict[str, int]:
    mix: dict[str, int] = {}
    for part in filter(str.strip, (text or "").split(",")):
        kind, _, number = (piece.strip() for piece in part.partition("="))
        if not number.isdecimal():
            raise click.BadParameter(f"{part.strip()!r} is not KIND=NUMBER. Write it like cloze=3,definition=2.")
        mix[kind] = mix.get(kind, 0) + int(number)
    return mix
