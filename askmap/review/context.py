"""What every page of a map shares: the map, addresses within it, and saving without overwriting another tab."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from askmap.core.errors import RequestError
from askmap.core.ids import digest
from askmap.kg import ConceptMap, Store
from askmap.kg.history import next_to_reverse
from askmap.review.desk import Desk, OpenMap
from askmap.review.jobs import Job
from askmap.review.selection import is_to_check

MAP_PAGES = Blueprint("map", __name__, url_prefix="/<key>")


class ChangedError(RequestError):
    """A page did not show all that bears on its change. Sent again with the `token`, the change goes ahead."""

    def __init__(self, message: str, token: str = "") -> None:
        super().__init__(message)
        self.token = token


def desk() -> Desk:
    return cast(Desk, current_app.config["DESK"])


def opened() -> OpenMap:
    return cast(OpenMap, g.opened)


def store() -> Store:
    return opened().store


def current() -> ConceptMap:
    """The map as it was when this request first asked."""
    if "map" not in g:
        g.map = store().load()
    return cast(ConceptMap, g.map)


@MAP_PAGES.url_value_preprocessor
def _take_key(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.key = (values or {}).pop("key")


@MAP_PAGES.before_request
def _open() -> None:
    g.opened = desk().find(g.key) or abort(404, "That map is not open. Go to the start page and choose one.")


def one_at_a_time(pages: Blueprint) -> Blueprint:
    """Between checking what one of these pages showed and saving its change, no other tab may save."""

    @pages.before_request
    def lock() -> None:
        if request.method == "POST":
            g.locked = opened().lock.acquire()

    @pages.teardown_request
    def unlock(error: BaseException | None) -> None:
        if g.pop("locked", False):
            opened().lock.release()

    return pages


def address(page: str, /, **query: Any) -> str:
    """That of a page of this map. Built by hand, as a page has hundreds and `url_for` would take most of its time."""
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"/{g.key}/{page}{'?' * bool(given)}{given}"


def show(template: str, **values: Any) -> str:
    concept_map = current()
    return render_template(
        template,
        book=concept_map.book,
        to_undo=next_to_reverse(concept_map.steps, redo=False),
        to_redo=next_to_reverse(concept_map.steps, redo=True),
        stale=sum(map(is_to_check, concept_map.questions.values())),
        finished=desk().jobs.get(request.args.get("job", "")),
        here=request.full_path.removesuffix("?"),
        **values,
    )


def field(name: str) -> str:
    return request.form.get(name, "").replace("\r\n", "\n")


def lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def back_address(**changed: str) -> str:
    """The page that sent the form, if it is one of this map's."""
    given = request.values.get("back", "")
    page, query = urlsplit(given)[2:4] if given.startswith(address("")) else (address(""), "")
    # These say what has just happened, and hold only once.
    kept = {name: value for name, value in parse_qsl(query) if name not in ("job", "at", "made")}
    return address(page.removeprefix(address("")), **(kept | changed))


def go_back(**changed: str) -> Response:
    return redirect(back_address(**changed), 303)


def go_to(page: str, /, **query: Any) -> Response:
    return redirect(address(page, **query), 303)


def changes(
    now: Mapping[str, str], sent: Mapping[str, str] | None = None, *, together: Sequence[str] = ()
) -> dict[str, str]:
    """The fields that the teacher changed. The form also has each as it was shown, under `was-` and its name.

    Those that belong `together`, such as a question and its key, are never taken from two versions.
    """
    sent = {name: field(name) for name in now} | dict(sent or {})
    changed = {name: value for name, value in sent.items() if value not in (field(f"was-{name}"), now[name])}
    changed |= {name: sent[name] for name in together if changed and sent[name] != now[name]}
    if elsewhere := [name for name in changed if now[name] != field(f"was-{name}")]:
        said = " ".join(f"Its {name} is now “{now[name].replace('\n', ' / ')}”." for name in elsewhere)
        confirm(f"This was changed elsewhere. {said} Save again to replace that with what you see here.")
    return changed


def confirm(message: str) -> None:
    """Stop, unless the teacher has seen this very message and saved again."""
    if (token := digest(message)) not in request.form.getlist("confirmed"):
        raise ChangedError(message, token)


def new_quiz_name() -> str:
    """The API would replace a set of that name."""
    if (name := field("name").strip()) in current().sets:
        raise RequestError(f"There is already a quiz “{name}”. Choose another name.")
    return name


def start_job(title: str, work: Callable[[Job], None]) -> Response:
    job = desk().jobs.start(Job(title, work, back_address() if "key" in g else "/"))
    return redirect(url_for("books.job", id=job.id), 303)
