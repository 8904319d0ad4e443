import os

import pytest
import review_app
from bs4 import BeautifulSoup

from askmap.review.app import create_app
from askmap.review.desk import Desk

HOME = "http://127.0.0.1:8642"


class Tab:
    """Fills in the app's own forms, as a browser without scripts does."""

    def __init__(self, client):
        self.client = client
        self.root = client.get("/", base_url=HOME).location

    def open(self, path):
        return self._read(self.client.get(path if path.startswith("/") else self.root + path, base_url=HOME))

    def submit(self, selector, **changes):
        control = self.page.select_one(selector)
        form = control if control.name == "form" else control.find_parent("form")
        fields = {}
        for item in form.select("input[name], textarea[name], select[name]"):
            if item.name == "select":
                option = item.select_one("[selected]") or item.option
                value = option.get("value", option.text)
            elif item.get("type") in ("radio", "checkbox") and not item.has_attr("checked"):
                continue
            else:
                value = item.text.removeprefix("\n") if item.name == "textarea" else item.get("value", "")
            fields.setdefault(item["name"], []).append(value)
        fields |= {control["name"]: control["value"]} if control.has_attr("name") else {}
        address = control.get("formaction") or form["action"]
        response = self.client.post(address, data=fields | changes, base_url=HOME, follow_redirects=True)
        self.status, self.token = response.status_code, response.headers.get("X-Confirm")
        # After a refusal, the script leaves the form on the page.
        return self._read(response) if response.status_code == 200 else BeautifulSoup(response.text, "lxml")

    def _read(self, response):
        self.status, self.page = response.status_code, BeautifulSoup(response.text, "lxml")
        return self.page


@pytest.fixture
def client(sample_map):
    return create_app(Desk(sample_map)).test_client()


@pytest.fixture
def new_tab():
    return lambda place: Tab(create_app(Desk(place)).test_client())


@pytest.fixture
def tab(client):
    return Tab(client)


@pytest.fixture
def other_tab(client):
    return Tab(client)


@pytest.fixture(scope="module")
def chromium():
    if not review_app.CHROMIUM and not os.environ.get("CI"):
        pytest.skip("needs Chromium")
    with review_app.chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    """It fails the test on an error in a script, and on any request to another host."""
    context, faults = chromium.new_context(viewport={"width": 1440, "height": 900}), []
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(request))
    yield page
    context.close()
    assert not faults
