"""Take a picture of each view of the review app, on the sample book. The docs show some of them.

    python benchmarks/pictures.py FOLDER [MAP]

MAP is a map of the sample book, with its questions. It is copied; without one, the book is run first.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from askmap import api

sys.path.append(str(Path(__file__).parent.parent / "tests" / "servers"))
from review_app import App, chromium

SAMPLE = Path(__file__).parent.parent / "data" / "sample" / "human-body.md"
SECTION = "the-human-body/circulation/the-heart-and-blood-vessels"


def prepare(map):
    quiz = api.ask(map, n=5, filters=api.Filters(section="1"), set_name="Week 1").questions
    api.decide(map, quiz[0].id, "accept")
    api.decide(map, quiz[1].id, "reject", refill=False)
    api.guide(map, filters=api.Filters(section="1.2"), every=100)


def take(page, address, folder, facts):
    def shoot(name):
        expect(page.locator("body.working")).to_have_count(0, timeout=120_000)
        page.screenshot(path=folder / f"{name}.png")

    page.goto(address)
    shoot("start")
    page.get_by_role("link", name="body.askmap").click()
    page.wait_for_load_state()
    root = page.url
    views = {
        "coverage": "",
        "overview": "map",
        "map": f"map?term=hormone&fact={facts[0].id}",
        "quiz": "questions?set=Week 1",
    }
    views |= {"path": "map?term=insulin&to=artery", "reading": f"reading?section={SECTION}"}
    for name, path in (views | {name: name for name in ("quizzes", "export", "history", "edition")}).items():
        page.goto(root + path)
        shoot(name)
    page.goto(f"{root}questions?section={SECTION}")
    page.keyboard.press("j")
    shoot("questions")
    page.goto(f"{root}practice?term=insulin&kind=multiple-choice")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="cortisol").or_(page.get_by_role("button", name="glucagon")).first.click()
    shoot("practice")


def main(output, given=None):
    Path(output).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        map = Path(folder, "body.askmap")
        if given:
            shutil.copy(given, map)
        else:
            api.build(SAMPLE, map)
            api.ask(map)
        prepare(map)
        facts = api.query(map, "facts", api.Filters(term="insulin", relation="is-a"))
        with App(folder=folder) as app, chromium() as browser:
            take(browser.new_page(viewport={"width": 1440, "height": 860}), app.address, Path(output), facts)


if __name__ == "__main__":
    main(*sys.argv[1:])
