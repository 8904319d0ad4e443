"""The commands. The API is imported lazily, so that --help answers at once."""

from pathlib import Path
from typing import Any, Literal

import click

from askmap.cli import options
from askmap.cli.display import ProgressBars, print_records, print_results, print_rows, print_summary, say, say_next
from askmap.cli.tutoring import tutor
from askmap.core.text import counted


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="askmap")
def askmap() -> None:
    """Turn a textbook into a concept map and checked questions.

    Start with: askmap run BOOK -o out
    """


askmap.add_command(tutor)


@askmap.command()
@click.argument("books", metavar="BOOK...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder to write.")
@options.terms
@options.objectives
@options.force
@options.models("parser", "writer", "answerer", "embedder")
def run(books: tuple[str, ...], output: str, terms: str | None, force: bool, **given: Any) -> None:
    """Build a map, and write its questions and a report.

    Writes DIR/map.askmap, DIR/questions.jsonl and DIR/report.html.

    Example: askmap run biology.md -o out
    """
    from askmap import api

    with ProgressBars() as progress:
        selection = api.run(
            books,
            output,
            terms=terms,
            objectives=given["objectives"],
            force=force,
            models=options.read_models(given),
            progress=progress,
        )
    say(selection.shortfall)
    questions, report = Path(output, "questions.jsonl"), Path(output, "report.html")
    click.echo(f"{counted(len(selection.questions))} written to {questions}. The report is {report}.")
    say_next(str(Path(output, "map.askmap")))


@askmap.command()
@click.argument("books", metavar="BOOK...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="MAP", required=True, help="The map to make or update.")
@click.option("--each", is_flag=True, help="Make one map a book, in the folder or on the Neo4j server that -o names.")
@click.option("--ray", metavar="ADDRESS", help="With --each: build on this Ray cluster.")
@options.terms
@options.objectives
@options.force
@options.models("parser")
def build(books: tuple[str, ...], output: str, each: bool, ray: str | None, **given: Any) -> int:
    """Make or update a map of one or more books.

    Example: askmap build biology.md glossary.md -o biology.askmap
    """
    from askmap import api

    if ray is not None and not each:
        raise click.UsageError("--ray shares out whole books, so it needs --each.")
    common = {name: given[name] for name in ("terms", "objectives", "force")}
    common["models"] = options.read_models(given)
    with ProgressBars() as progress:
        if not each:
            built = api.build(books, output, **common, progress=progress)
        else:
            results = api.build_each(books, output, **common, ray=ray, progress=progress)
    if each:
        return print_results(results)
    print_summary(output, built)
    say_next(output)
    return 0


@askmap.command()
@click.argument("source", metavar="MAP")
@click.argument("target", metavar="MAP")
@click.option("--force", is_flag=True, help="Replace a file that is not a map, or the map of another book.")
def copy(source: str, target: str, force: bool) -> None:
    """Copy a map between files and Neo4j, and merge the decisions of both.

    Example: askmap copy biology.askmap neo4j://localhost:7687/biology
    """
    from askmap import api

    print_summary(target, api.copy(source, target, force=force))


@askmap.command()
@click.argument("map")
@click.argument("what")
@click.argument("ends", metavar="[A B | QUERY]", nargs=-1)
@options.filters()
@options.strategy
@options.as_json
def query(map: str, what: str, ends: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """List what a map holds.

    WHAT is sections, terms, facts, sentences, candidates, questions, objectives, qud,
    potential, sets or decisions; or paths, followed by two key terms; or, for a map in
    Neo4j, cypher, followed by a query that has the map's name as $map.

    Example: askmap query biology.askmap facts --term insulin
    """
    from askmap import api

    if len(ends) != {"paths": 2, "cypher": 1}.get(what, 0):
        raise click.UsageError(
            "paths takes two key terms, cypher one query, and the rest nothing. Quote what has spaces."
        )
    if what == "cypher":
        options.read_filters(given).allow(what="cypher")
        rows = api.cypher(map, ends[0])
        print_rows(rows, as_json=as_json)
        say(None if rows else "The query returns nothing.")
        return
    filters = options.read_filters(given)
    records = (
        api.paths(map, ends[0], ends[1], filters) if ends else api.query(map, what, filters, strategy=given["strategy"])
    )
    print_records(records, as_json=as_json)
    if not records:
        is_guided = what in ("qud", "potential") or "guiding" in given["kind"]
        command = f"guide {map} -o FILE" if is_guided else f"ask {map}" * (what in ("questions", "candidates"))
        command = f"ask {map} --set NAME" if what == "sets" else command
        say(f"No {'QUDs' if what == 'qud' else what} found." + f" `askmap {command}` writes them." * bool(command))


@askmap.command()
@click.argument("map")
@click.option("-n", type=int, help="How many questions to select. By default, all.")
@click.option("--mix", metavar="KIND=N,...", callback=options.read_mix, help="How many of each kind.")
@click.option("--auto-graded", is_flag=True, help="Keep only what a platform can mark.")
@click.option("--not-in", metavar="SET", multiple=True, help="Leave out this set's questions, and prefer other facts.")
@click.option("--cypher", metavar="QUERY", help="Ask about the terms, facts or paths that this query returns.")
@click.option("--fact", "facts", metavar="ID", multiple=True, help="Ask about this fact. Repeat it for a path.")
@click.option("--set", "set_name", metavar="NAME", help="Save the selection in the map under this name.")
@click.option("-o", "--output", metavar="FILE", help="Export the selection, and do not print it.")
@options.format
@click.option("--force", is_flag=True, help="Replace an existing file, or a set that you arranged by hand.")
@options.filters(without="set")
@options.strategy
@options.as_json
@options.models("writer", "answerer", "embedder")
def ask(map: str, n: int | None, mix: dict[str, int], output: str | None, as_json: bool, **given: Any) -> None:
    """Write questions into a map, and select from them.

    Example: askmap ask biology.askmap --section 5.1-5.3 -n 10 --set week-5 -o quiz.csv
    """
    from askmap import api

    with ProgressBars() as progress:
        selection = api.ask(
            map,
            n=n,
            mix=mix,
            filters=options.read_filters(given),
            auto_graded=given["auto_graded"],
            not_in=given["not_in"],
            strategy=given["strategy"],
            cypher=given["cypher"],
            facts=given["facts"],
            set_name=given["set_name"],
            output=output,
            format=given["format"],
            force=given["force"],
            models=options.read_models(given),
            progress=progress,
        )
    if as_json or not output:
        print_records(selection.questions, as_json=as_json)
    say(selection.shortfall)
    say(f"{counted(len(selection.questions))} {f'written to {output}' if output else 'selected'}.")


@askmap.command()
@click.argument("map")
@click.option("-o", "--output", metavar="FILE", required=True, help="The file to write: .html, .md or .jsonl.")
@click.option("--every", metavar="WORDS", type=int, default=400, show_default=True, help="The words to a question.")
@click.option("--format", help="html, markdown or jsonl. By default the extension decides.")
@options.force
@options.filters("section")
@options.models("embedder")
def guide(map: str, output: str, every: int, format: str | None, force: bool, **given: Any) -> None:
    """Write the text with guiding questions in place.

    Example: askmap guide biology.askmap --section 5 -o chapter-5.html
    """
    from askmap import api

    with ProgressBars() as progress:
        selection = api.guide(
            map,
            output,
            every=every,
            filters=options.read_filters(given),
            format=format,
            force=force,
            models=options.read_models(given),
            progress=progress,
        )
    say(selection.shortfall)
    say(f"{counted(len(selection.questions), 'guiding question')} written to {output}.")


@askmap.command()
@click.argument("map")
@click.option("-o", "--output", metavar="FILE", required=True, help="The file to write.")
@options.format
@options.force
@options.filters()
def export(map: str, output: str, format: str | None, force: bool, **given: Any) -> None:
    """Write a map's questions, or the map itself, to a file.

    Example: askmap export biology.askmap --status accepted -o questions.csv
    """
    from askmap import api

    records = api.export(map, output, format=format, filters=options.read_filters(given), force=force)
    say(f"{output} written, from {counted(len(records), type(records[0]).__name__.lower())}.")


@askmap.command()
@click.argument("map", required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="By default 8642, or any free one if that is taken.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def review(map: str | None, port: int | None, no_browser: bool) -> None:
    """Explore a map, review its questions and practise them, in the browser.

    Without a map, it takes a book by drag and drop, and saves the map in the current folder.

    Example: askmap review biology.askmap
    """
    from askmap.review import serve

    def announce(address: str) -> None:
        click.echo(address)
        say("askmap is running at this address. Every change is saved at once. Press Ctrl-C to stop.")

    serve(map, port=port, browser=not no_browser, announce=announce)


@askmap.command()
@click.argument("map")
@click.argument("id")
@click.argument("action", type=click.Choice(["accept", "reject", "edit"], case_sensitive=False))
@click.option("--question", help="With edit: the new wording.")
@click.option("--answer", help="With edit: the new key.")
@click.option("--choice", "choices", multiple=True, help="With edit: each choice in order, the key among them.")
@options.as_json
def decide(
    map: str,
    id: str,
    action: Literal["accept", "reject", "edit"],
    question: str | None,
    answer: str | None,
    choices: tuple[str, ...],
    as_json: bool,
) -> None:
    """Accept or reject a question, fact or term, or edit a question.

    Example: askmap decide biology.askmap q-3f9a1c0b7d2e edit --answer "the liver"
    """
    from askmap import api

    print_records(
        [api.decide(map, id, action, question=question, answer=answer, choices=choices or None)], as_json=as_json
    )
    say(f"Saved: {action} {id}.")
