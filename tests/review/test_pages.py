import io
import socket
import subprocess
import sys
import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askmap import api
from askmap.api import Filters
from askmap.export import FORMATS
from askmap.review.app import create_app
from askmap.review.desk import Desk
from askmap.review.names import DOWNLOADS

HOME = "http://127.0.0.1:8642"


def ids(page):
    return [card["id"] for card in page.select("[data-card]")]


def finished(client, response):
    """The page that a job ends on."""
    while "data-poll" in response.text:
        time.sleep(0.05)
        response = client.get(response.request.path, base_url=HOME, follow_redirects=True)
    return response


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "askmap.example:8642"},
        {"Host": "127.0.0.1.example:8642"},
        {"Host": "localhost:9"},
        {"Origin": "http://askmap.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Referer": "http://[broken"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_or_host_name_can_neither_read_nor_change(client, tab, sample_map, headers):
    for path in ("/", f"{tab.root}questions", "/static/app.js"):
        assert client.get(path, base_url=HOME, headers=headers).status_code == 403
    added = client.post(f"{tab.root}terms/new", data={"name": "valve"}, base_url=HOME, headers=headers)
    assert added.status_code == 403 and not api.load(sample_map).log


def test_no_page_can_be_framed_or_send_the_teacher_elsewhere(client, tab, questions):
    assert "frame-ancestors 'none'" in client.get(tab.root, base_url=HOME).headers["Content-Security-Policy"]
    seen = tab.open(f"questions?at={questions[0].id}").select_one(f"#{questions[0].id} [name=seen]")["value"]
    fields = {"seen": seen, "back": "//askmap.example/"}
    sent = client.post(f"{tab.root}questions/{questions[0].id}/accept", data=fields, base_url=HOME)
    assert sent.location.startswith(tab.root)


def test_a_tab_left_open_on_another_map_changes_nothing(tab, new_tab, sample_map, tmp_path):
    other = new_tab(api.copy(sample_map, tmp_path / "other.askmap") and tmp_path / "other.askmap")
    assert other.client.post(f"{tab.root}terms/new", data={"name": "valve"}, base_url=HOME).status_code == 404


def test_questions_are_filtered_and_each_stands_beside_its_marked_evidence(tab, sample_map):
    concept_map = api.load(sample_map)
    objective = next(item for item in concept_map.objectives.values() if item.fits)
    assert set(ids(tab.open(f"questions?objective={objective.id}"))) == {id for id, _ in objective.fits}
    wanted = api.query(sample_map, "questions", Filters(section="1.2", term="artery", kind="multiple-choice"))
    page = tab.open("questions?section=1.2&term=arteries&kind=multiple-choice")
    assert wanted and ids(page) == [question.id for question in wanted]
    assert page.select_one("mark").text == wanted[0].evidence[0].text
    assert page.select_one("mark strong")


def test_two_tabs_that_edit_different_fields_lose_neither(tab, other_tab, sample_map, questions):
    id = questions[0].id
    for each in (tab, other_tab):
        each.open(f"questions/{id}/edit")
    tab.submit(".sheet", hints="Mine.")
    other_tab.submit(".sheet", explanation="Theirs.")
    now = api.load(sample_map).questions[id]
    assert (now.hints, now.explanation, now.answer) == (("Mine.",), "Theirs.", questions[0].answer)


def test_a_tab_is_told_before_it_overwrites_an_edit_or_accepts_one_unseen(tab, other_tab, sample_map, questions):
    id = questions[0].id
    tab.open(f"questions/{id}/edit")
    other_tab.open(f"questions?at={id}")
    api.decide(sample_map, id, "edit", question="From a command?")
    assert "From a command?" in tab.submit(".sheet", question="Mine?").text and tab.status == 409
    token = tab.token
    other_tab.submit(f"#{id} [data-key=a]")
    assert other_tab.status == 409 and len(api.load(sample_map).log) == 1
    tab.submit(".sheet", question="Mine?", confirmed=token)
    assert api.load(sample_map).questions[id].question == "Mine?"


def test_one_tabs_wording_is_never_joined_to_anothers_key(tab, sample_map):
    own = api.add_question(sample_map, "Does myelin insulate an axon?", "yes", section="2.2")
    tab.open(f"questions/{own.id}/edit")
    api.decide(sample_map, own.id, "edit", question="Does myelin insulate a dendrite?", answer="No")
    assert "“No”" in tab.submit(".sheet", question="Is an axon insulated by myelin?").text
    tab.submit(".sheet", question="Is an axon insulated by myelin?", confirmed=tab.token)
    now = api.load(sample_map).questions[own.id]
    assert (now.question, now.answer) == ("Is an axon insulated by myelin?", "Yes")


def test_an_open_form_does_not_bring_back_a_rejected_question_unasked(tab, sample_map, questions):
    tab.open(f"questions/{questions[0].id}/edit")
    api.decide(sample_map, questions[0].id, "reject")
    assert "rejected meanwhile" in tab.submit(".sheet", question="Mine?").text


def test_a_new_key_keeps_the_teachers_own_hints_once_checked(tab, sample_map):
    own = api.add_question(sample_map, "What binds oxygen?", "hemoglobn", hints=["It has iron."], section="1.1")
    tab.open(f"questions/{own.id}/edit")
    assert "It has iron." in tab.submit(".sheet", answer="hemoglobin").text
    tab.submit(".sheet", answer="hemoglobin", confirmed=tab.token)
    now = api.load(sample_map).questions[own.id]
    assert (now.accepted_answers, now.hints) == (("hemoglobin",), ("It has iron.",))


def test_undoing_what_made_the_page_leads_to_one_that_exists(tab, sample_map):
    api.save_set(sample_map, "week 1", [])
    tab.open("questions?set=week 1")
    assert tab.submit("#undo").h1.text == "Questions"


def test_two_tabs_that_change_a_quiz_lose_neither(tab, other_tab, sample_map, questions):
    first, second, third = (question.id for question in questions[:3])
    api.save_set(sample_map, "week 1", [first, second])
    tab.open("questions?set=week 1")
    other_tab.open("questions")
    other_tab.submit(f"#{third} [value=add]")
    assert ids(tab.submit(f"#{second} [value=up]")) == [second, first, third]


def test_both_export_links_of_a_quiz_lead_to_that_quiz(tab, sample_map, questions):
    api.save_set(sample_map, "week 1", [questions[0].id])
    links = tab.open("questions?set=week 1").find_all("a", string="Export")
    assert [tab.open(link["href"]).select_one("#count a").text for link in links] == ["1 question"] * 2


def test_a_retake_leaves_out_the_questions_of_a_quiz(tab, sample_map):
    first = api.ask(sample_map, n=3, set_name="week 1").questions
    tab.open("quizzes")
    assert "already a quiz" in tab.submit("form.fields", name="week 1").text
    assert tab.page.select_one("[name=not-in] [value='week 1']")
    fields = {"name": "retake", "n": 3, "not-in": "week 1"}
    sent = tab.client.post(f"{tab.root}ask", data=fields, base_url=HOME, follow_redirects=True)
    retake = ids(tab.open(finished(tab.client, sent).request.full_path))
    assert len(retake) == 3 and not {item.id for item in first} & set(retake)


def test_the_key_of_a_multiple_choice_question_can_be_moved(tab, sample_map, questions):
    question = next(item for item in questions if len(item.choices) == 4)
    place = next(index for index, choice in enumerate(question.choices) if choice != question.answer)
    tab.open(f"questions/{question.id}/edit")
    tab.submit(".sheet", key=place, hints="\n".join([*question.hints, "Mine."]))
    now = api.load(sample_map).questions[question.id]
    assert (now.answer, now.choices, now.hints) == (question.choices[place], question.choices, ("Mine.",))


def test_a_suggested_distractor_is_new_and_brings_its_feedback(tab, sample_map, questions):
    question = next(item for item in questions if len(item.choices) == 4 and item.answer in item.terms)
    offered = tab.open(f"questions/{question.id}/swap").select_one("[name=choice-1]")["value"]
    tab.submit(".sheet")
    now = api.load(sample_map).questions[question.id]
    assert offered not in question.choices and now.answer == question.answer
    assert offered in now.feedback[now.choices.index(offered)].lower()


def test_correcting_the_map_marks_questions_and_says_why(tab, sample_map):
    concept_map = api.load(sample_map)
    tab.open(f"terms/{concept_map.terms['venule'].id}/merge")
    assert tab.submit(".sheet", into="veins").select_one("#about").text == "vein"
    tab.open(f"facts/{concept_map.definitions['insulin'][0].id}")
    tab.submit(".sheet", end="hormone that lets cells take up glucose")
    reasons = {item.text.partition(".")[0] for item in tab.open("questions?status=stale").select(".warning")}
    assert {"A fact that it rests on was corrected", "A term that it rests on was renamed or merged"} <= reasons


def test_coverage_shows_a_term_whose_questions_were_rejected(tab, sample_map):
    before = len(tab.open("").select(".chips .gap"))
    for question in api.query(sample_map, "questions", Filters(term="fibrin")):
        api.decide(sample_map, question.id, "reject")
    gaps = [item.text for item in tab.open("").select(".chips .gap")]
    assert "fibrin none" in gaps and len(gaps) > before


def test_the_selection_is_exported_in_every_format(tab, sample_map):
    downloads = [item for group in DOWNLOADS.values() for item in group]
    assert {item.format for item in downloads} == set(FORMATS)
    wanted = api.query(sample_map, "questions", Filters(section="2.1"))
    api.decide(sample_map, wanted[0].id, "reject")
    files = {}
    for item in downloads:
        tab.open("export?section=the-human-body/control/hormones")
        for link in tab.submit(f"[value='{item.format}{item.ending}']").select("a[download]"):
            files[link.text] = tab.client.get(link["href"], base_url=HOME).data
    assert len(files) == len(downloads) + 3 and all(files.values())
    assert files["2.1-Hormones.jsonl"].count(b"\n") == len(wanted) - 1


def test_guiding_questions_are_written_read_and_rejected(tab):
    tab.open("reading?section=the-human-body/control/hormones")
    started = tab.client.post(
        f"{tab.root}reading", data={"section": "the-human-body/control/hormones"}, base_url=HOME, follow_redirects=True
    )
    guided = ids(tab.open(finished(tab.client, started).request.full_path))
    assert guided and "Glucagon" in tab.page.select_one(".reading").text
    assert ids(tab.submit("[data-key=r]")) == guided[1:]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("../../notes.xyz", b"text", "notes.xyz: askmap cannot read .xyz"), ("empty.md", b"", "empty.md is empty")],
)
def test_a_bad_upload_is_explained_and_leaves_nothing(tmp_path, name, content, message):
    client = create_app(Desk(folder=tmp_path)).test_client()
    sent = client.post("/", data={"book": (io.BytesIO(content), name)}, base_url=HOME, follow_redirects=True)
    assert f">{message}" in finished(client, sent).text
    assert not list(tmp_path.iterdir())


def test_another_book_is_not_taken_for_a_new_edition(tab, sample_map, cases):
    before, other = api.load(sample_map), (io.BytesIO((cases / "misleading.md").read_bytes()), "other.md")
    sent = tab.client.post(f"{tab.root}edition", data={"book": other}, base_url=HOME, follow_redirects=True)
    assert "another book" in finished(tab.client, sent).text and api.load(sample_map) == before


def test_a_map_in_neo4j_is_reviewed_alike(new_tab, published, questions):
    tab = new_tab(published)
    tab.open(f"questions?at={questions[0].id}")
    tab.submit(f"#{questions[0].id} [data-key=r]")
    assert api.load(published).questions[questions[0].id].status == "rejected"
    tab.submit("#undo")
    assert api.load(published).questions[questions[0].id].status == "new"


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("<>&\"'/ {}%#?=\\ab√é", max_size=12))
def test_typed_text_stays_text_on_every_page(tab, sample_map, noise):
    text = f"<x-{len(api.load(sample_map).log)}>{{{{7*7}}}}\" onx='{noise}z".replace("  ", " ").replace("  ", " ")
    tab.open("terms/new")
    assert tab.submit(".sheet", name=text, definition=text).select_one("#about").text == " ".join(text.split())
    tab.open("questions/new")
    tab.submit(".sheet", question=text, answer=text, distractors=text + "s", hints=text)
    id = api.load(sample_map).decisions[-1].record.id
    tab.open(f"quizzes/name?id={id}")
    tab.submit(".sheet", name=text)
    quiz = tab.open("quizzes").select(".rows span > a")[-1]["href"]
    assert tab.open(quiz).select_one("[data-card] h2").text == text
    for path in (quiz, "", "map", "history", "quizzes", "export", f"questions/{id}/edit"):
        page = tab.open(path)
        assert tab.status == 200 and not page.find(lambda tag: tag.name.startswith("x-") or tag.has_attr("onx"))


@pytest.mark.parametrize(
    "path",
    ["questions?term=nothing", "questions?page=99", "questions?set=none", "map?term=zz&to=yy&page=9", "terms/t-0",
     "map?term=blood&page=99999999999999999999", "practice/none", "reading?section=none", "?chapter=none"],
)  # fmt: skip
def test_an_address_that_no_longer_fits_gives_a_page_and_no_command(tab, path):
    assert "askmap query" not in tab.open(path).text and tab.status in (200, 400, 404)


def test_a_taken_port_or_a_missing_map_is_one_message(sample_map, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for arguments, message in (([sample_map, "--port", port], "Cannot listen"), ([tmp_path / "no"], "not exist")):
            command = [sys.executable, "-m", "askmap", "review", *arguments, "--no-browser"]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            assert (result.returncode, result.stdout) == (2, "") and message in result.stderr
