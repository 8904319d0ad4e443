"""Time each view and each save of the review app, on a large map beside a small one.

    python benchmarks/review_speed.py SMALL.askmap LARGE.askmap

The maps are copied, and the two apps take turns. Each round picks another question, term and section, and each view
is timed straight after a save, when nothing that depends on the decisions is cached. "Server" is the request alone.
"Browser" runs from the request until Chromium has laid the page out; for a save, that is the page which follows it.
"""

import random
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from askmap import api
from askmap.kg import MapFile
from askmap.review.cards import seen
from askmap.review.outline import outline_of

sys.path.append(str(Path(__file__).parent.parent / "tests" / "servers"))
from review_app import App, chromium

ROUNDS = 11
IN_PAGE = """async ([address, fields]) => {
    const { load, show } = await import("/static/page.js"), start = performance.now();
    show(await load(address, fields ? { method: "POST", body: new URLSearchParams(fields) } : {}));
    document.body.getBoundingClientRect();
    return (performance.now() - start) / 1000;
}"""


class Client:
    def __init__(self, app, path, page):
        self.store, self.page, self.times = MapFile(path), page, defaultdict(list)
        self.connection = HTTPConnection("127.0.0.1", app.port)
        page.goto(app.address)
        self.root = page.url.removeprefix(app.address[:-1])

    def send(self, path, fields=None):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-Askmap": "yes"}
        start = time.perf_counter()
        self.connection.request("POST" if fields else "GET", self.root + path, urlencode(fields or {}), headers)
        response = self.connection.getresponse()
        body = response.read()
        assert response.status < 400, (path, body)
        self.location = response.headers.get("Location", "").removeprefix(self.root)
        return time.perf_counter() - start

    def time(self, name, path, fields, how):
        if how == "server":
            self.times[name, how].append(self.send(path, fields))
        else:
            self.times[name, how].append(self.page.evaluate(IN_PAGE, [self.root + path, fields]))

    def undo(self):
        step = next(step for step in reversed(self.store.load().steps) if not step.undone)
        return "history", {"step": step.id}


def one_round(client, chance, how):
    concept_map = client.store.load()
    usable = [item for item in concept_map.questions.values() if item.is_usable and not item.anchor]
    question, other = chance.sample(usable, 2)
    choice = chance.choice([item for item in usable if len(item.choices) > 2])
    term, second = chance.sample(sorted(concept_map.terms.values(), key=lambda item: -item.centrality)[:20], 2)
    fact = chance.choice(concept_map.concepts.facts_of[term.term])
    outline = outline_of(concept_map.index)
    section, chapter = concept_map.book.home(question.evidence[0].section), outline.chapter_of[term.section]
    near = [item.id for item in usable if outline.chapter_of[item.evidence[0].section] == outline.chapter_of[section]]
    api.save_set(client.store, "quiz", [question.id, *near[:9]])
    client.send("")
    client.send("practice", {"n": 10})
    practice, in_list = client.location, {"back": f"{client.root}questions"}
    in_map = {"back": f"{client.root}map?{urlencode({'term': term.id})}"}
    views = {
        "coverage": f"?{urlencode({'chapter': chapter})}",
        "central terms": "map",
        "map of a chapter": f"map?{urlencode({'section': chapter})}",
        "map of a relation": "map?relation=is-a",
        "term": f"map?term={term.id}",
        "link": f"map?term={term.id}&fact={fact.id}",
        "path": f"map?term={term.id}&to={second.id}",
        "search": "map?term=ion",
        "questions": f"questions?at={other.id}",
        "questions of a section": f"questions?{urlencode({'section': section})}",
        "quiz": "questions?set=quiz",
        "quizzes": "quizzes",
        "edit form": f"questions/{other.id}/edit",
        "swap form": f"questions/{choice.id}/swap",
        "reading": f"reading?{urlencode({'section': section})}",
        "export": "export",
        "practice": "practice",
        "history": "history",
    }
    for name, path in views.items():
        client.send(f"questions/{other.id}/accept", {"seen": seen(other)})
        client.send(*client.undo())
        client.time(f"view: {name}", path, None, how)
    client.time("practice: start", "practice", {"n": 10}, how)
    client.time("practice: reply", practice, {"pick": "hint", "turns": 1}, how)
    wrong = next(index for index, text in enumerate(choice.choices) if text != choice.answer)
    was = {"was-answer": other.answer, "answer": other.answer, "was-question": other.question, "key": 0}
    saves = {
        "accept": (f"questions/{other.id}/accept", {"seen": seen(other), **in_list}),
        "reject in a quiz": (
            f"questions/{question.id}/reject",
            {"seen": seen(question), "back": f"{client.root}questions?set=quiz"},
        ),
        "swap": (f"questions/{choice.id}/swap", {"seen": seen(choice), "old": wrong, "own": "nothing", **in_list}),
        "own question": ("questions/new", {"question": "Why?", "answer": "So.", "section": section, **in_list}),
        "reorder": (
            "quizzes/change",
            {"quiz": "quiz", "id": question.id, "action": "down", "back": f"{client.root}questions?set=quiz"},
        ),
        "add a term": ("terms/new", {"name": "large number", "definition": f"not {term.term}"}),
        "rename a term": (f"terms/{term.id}", {"name": "new name", "was-name": term.term, **in_map}),
        "merge terms": (f"terms/{second.id}/merge", {"into": term.id}),
        "remove a term": (f"terms/{term.id}/remove", in_map),
        "correct a fact": (f"facts/{fact.id}", {"end": "something else", "was-end": fact.end, **in_map}),
        "remove a fact": (f"facts/{fact.id}/remove", in_map),
    }
    if not other.choices:
        saves["edit"] = f"questions/{other.id}/edit", {"question": "Which?", **was, **in_list}
    for name, (path, fields) in saves.items():
        client.time(f"save: {name}", path, fields, how)
        client.send("quizzes")
        client.time("save: undo", *client.undo(), how)
        client.send("map")


def main(*maps):
    with ExitStack() as stack:
        folder, browser = Path(stack.enter_context(tempfile.TemporaryDirectory())), stack.enter_context(chromium())
        copies = [Path(shutil.copy(path, folder / f"{number}.askmap")) for number, path in enumerate(maps)]
        small, large = (Client(stack.enter_context(App(path)), path, browser.new_page()) for path in copies)
        for number in range(ROUNDS):
            for how in ("server", "browser"):
                for client in (small, large):
                    one_round(client, random.Random(number), how)
    print(
        f"{'median ms':30}{'server: small':>14}{'large':>8}{'ratio':>7}{'browser: small':>16}{'large':>8}{'ratio':>7}"
    )
    for name in dict.fromkeys(name for name, _ in small.times):
        line = f"{name:30}"
        for how, width in (("server", 14), ("browser", 16)):
            one, other = (1000 * statistics.median(client.times[name, how]) for client in (small, large))
            line += f"{one:{width}.1f}{other:8.1f}{other / one:7.1f}"
        print(line)


if __name__ == "__main__":
    main(*sys.argv[1:])
