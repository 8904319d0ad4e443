import csv
import re
import shutil
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from review_app import App

from askmap import api
from askmap.api import Filters

LONG = 240_000
DROP = """([name, text]) => {
    const files = new DataTransfer();
    files.items.add(new File([text], name));
    document.querySelector("[data-drop]").dispatchEvent(new DragEvent("drop", { dataTransfer: files, bubbles: true }));
}"""
expect.set_options(timeout=30_000)


def settled(page):
    expect(page.locator("body.working")).to_have_count(0)
    return page


def go(page, name):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)
    return settled(page)


def faults(page):
    return [(page.url, item["id"], item["nodes"][0]["html"]) for item in Axe().run(page).response["violations"]]


def test_a_dropped_book_is_built_and_its_text_stays_text(page, cases, tmp_path):
    text = (cases / "special-characters.md").read_text(encoding="utf-8")
    with App(folder=tmp_path) as app:
        page.goto(app.address)
        assert not faults(page)
        page.evaluate(DROP, ["Odd <signs>.md", text])
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_role("heading", name="Coverage")).to_be_visible(timeout=LONG)
        [saved] = tmp_path.glob("*.askmap")
        go(page, "Questions")
        shown = page.locator("[data-card] h2").all_text_contents()
        assert shown and shown == [item.question for item in api.query(saved, "questions")][: len(shown)]
        go(page, "Reading")
        assert api.load(saved).sentences[0].text in page.locator(".reading").text_content()
        page.goto(app.address)
        expect(page.get_by_role("link", name=saved.name)).to_be_visible()


def test_a_new_edition_from_a_folder_keeps_a_decision_and_marks_it(page, sample, sample_map, write, questions):
    question = next(item for item in questions if item.evidence[0].text.endswith(".") and not item.facts)
    api.decide(sample_map, question.id, "accept")
    last_words = " ".join(question.evidence[0].text.split()[-3:])
    revised = write("edition/book.md", sample.read_text(encoding="utf-8").replace(last_words, "something new."))
    with App(sample_map) as app:
        page.goto(app.address)
        go(page, "New edition")
        page.get_by_label("Choose a folder").set_input_files(revised.parent)
        page.get_by_role("link", name="to check again").click(timeout=LONG)
        expect(page.locator(f"#{question.id}")).to_contain_text("no longer in the book")


def test_exploring_leads_to_a_sentence_and_to_questions(page, sample_map):
    with App(sample_map) as app:
        page.goto(app.address)
        go(page, "Concept map")
        page.get_by_label("Find a term").press_sequentially("insu")
        expect(page.locator("#terms-term option")).to_have_text(["insulin"])
        keys(page, "Enter").get_by_role("link", name="insulin", exact=True).click()
        page.get_by_role("link", name="insulin, contrasts with: glucagon").press("Enter")
        expect(page.locator(".about mark").first).to_contain_text("whereas glucagon raises")
        page.get_by_label("Relation").select_option("is-a")
        expect(page.locator("svg .link")).to_have_count(1)
        page.get_by_label("Relation").select_option("")
        settled(page).get_by_label("Path to another").fill("blood")
        keys(page, "Enter").get_by_role("button", name="Ask about this path").click()
        expect(page.locator("[data-card]").first).to_contain_text(re.compile("insulin", re.I), timeout=LONG)


def test_a_review_by_keyboard_survives_a_kill_and_is_exported(page, sample_map, tmp_path):
    quiz = api.ask(sample_map, n=4, set_name="week 1").questions
    with App(sample_map) as app:
        page.goto(app.address)
        go(page, "Quizzes")
        page.get_by_role("link", name="week 1", exact=True).click()
        page.wait_for_load_state()
        # Pressed at once, each key still acts on the question that the one before led to.
        keys(page, "j", "a", "e", "Control+a")
        page.keyboard.press("Control+a")
        page.keyboard.type("Is <b>this</b> mine?")
        keys(page, "Control+Enter", "x")
        keys(page, "j", "r")
        expect(page.locator("#said")).to_contain_text("Press 1 to replace it")
        keys(page, "1", "Shift+K", "j", "j", "r", "u")
        app.kill()
        keys(page, "a")
        expect(page.locator("#said")).to_contain_text("nothing was saved")
    with App(sample_map, port=app.port):
        page.reload()
        now = api.query(sample_map, "questions", Filters(set="week 1"))
        assert page.locator("[data-card] h2").all_text_contents() == [item.question for item in now]
        assert [item.status for item in now] == ["accepted", "new", "edited", "new"]
        assert (now[2].question, now[3].id) == ("Is <b>this</b> mine?", quiz[3].id) and now[1] not in quiz
        page.get_by_role("main").get_by_role("link", name="Export").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=re.compile("^CSV")).click()
        file = Path(shutil.copy(download.value.path(), tmp_path / download.value.suggested_filename))
    with file.open(encoding="utf-8-sig") as rows:
        assert [row["id"] for row in csv.DictReader(rows)] == [item.id for item in now]


def test_a_refused_form_keeps_what_was_typed(page, sample_map):
    with App(sample_map) as app:
        page.goto(app.address)
        go(page, "Concept map")
        page.get_by_role("link", name="Add a term").click()
        page.get_by_label("Name", exact=True).fill("veins")
        page.get_by_label("Definition").fill("a flap that stops blood from flowing back")
        expect(keys(page, "Control+Enter").get_by_role("alert")).to_contain_text("already has")
        page.get_by_label("Name", exact=True).fill("valve")
        keys(page, "Enter")
        expect(page.locator(".about")).to_contain_text("a flap that stops blood from flowing back")


def test_practice_helps_after_a_miss_and_ends_with_what_to_reread(page, sample_map):
    sentence = "A shortage of insulin causes diabetes mellitus."
    own = api.add_question(sample_map, "What does a diabetic lack?", "insulin", section="2.1", evidence=sentence)
    api.save_set(sample_map, "one", [own.id])
    with App(sample_map) as app:
        page.goto(app.address)
        go(page, "Practice")
        page.get_by_label("Quiz").select_option("one")
        settled(page).get_by_role("button", name="Start").click()
        page.get_by_label("Your answer").fill("glucagon")
        expect(keys(page, "Enter").locator(".now")).to_contain_text("raises blood glucose")
        assert not faults(page)
        page.keyboard.type("insuline")
        expect(keys(page, "Enter").locator(".feedback.right")).to_be_visible()
        if page.get_by_role("button", name="Finish now").count():
            page.get_by_role("button", name="Finish now").click()
        page.locator(".now").get_by_role("link").click()
        expect(page.locator(".reading")).to_contain_text(sentence)


def test_every_page_passes_an_accessibility_audit(page, sample_map):
    quiz = api.ask(sample_map, n=3, set_name="week 1").questions
    api.decide(sample_map, quiz[0].id, "reject", refill=False)
    term = api.edit_term(sample_map, "artery", name="main artery")
    fact = api.load(sample_map).definitions["vein"][0]
    paths = ["", "map", f"map?term=vein&fact={fact.id}", "map?term=vein&to=blood", "questions?set=week 1", "quizzes"]
    paths += ["questions?status=stale", "reading", "practice", "export", "history", "edition", "questions/new"]
    paths += [f"terms/{term.id}", f"facts/{fact.id}"]
    with App(sample_map) as app:
        page.goto(app.address)
        root, found = page.url, []
        for path in paths:
            assert page.goto(root + path).ok
            found += faults(page)
        page.goto(f"{root}questions?kind=multiple-choice")
        for key in ("e", "s"):
            found += faults(keys(page, "j", key))
            keys(page, "Escape")
    assert not found
