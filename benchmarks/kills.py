"""Kill the review app 100 times during edits and rebuilds, and check the map after each.

    python benchmarks/kills.py [KILLS]

A client saves decisions as fast as it can, and notes each that the app confirmed. In every other round a revised
edition is rebuilt too, by the app or by `askmap build` beside it. The moment of the kill is random; as a write is
over in milliseconds, half of the kills wait from that moment for the next write to begin.
"""

import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import requests

from askmap import api

sys.path.append(str(Path(__file__).parent.parent / "tests" / "servers"))
from review_app import App

SAMPLE = Path(__file__).parent.parent / "data" / "sample" / "human-body.md"
# A journal of this size is a rebuild's, as a decision's is a few pages.
REBUILDING = 60_000


def edit(root, concept_map, chance, label, confirmed):
    """Each save has words of its own, to be looked for afterwards."""
    questions, facts = list(concept_map.questions.values()), list(concept_map.facts)
    with suppress(requests.RequestException):
        for number in range(10**6):
            text, question = f"saved {label} {number}", chance.choice([item for item in questions if not item.choices])
            path, fields = chance.choice(
                [
                    (f"questions/{question.id}/edit", {"question": text, "answer": question.answer}),
                    ("questions/new", {"question": text, "answer": "so", "section": "1.1"}),
                    ("quizzes/name", {"name": text, "id": question.id}),
                    ("terms/new", {"name": text}),
                    (f"facts/{chance.choice(facts)}", {"end": text}),
                ]
            )
            tokens = []
            # The app asks before it overwrites an earlier save of this client.
            for _ in range(4):
                response = requests.post(root + path, fields | {"confirmed": tokens}, allow_redirects=False)
                if not response.headers.get("X-Confirm"):
                    break
                tokens.append(response.headers["X-Confirm"])
            if response.status_code == 303:
                confirmed.append(text)
            time.sleep(0.05)


def size(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def one_round(number, map, folder, confirmed):
    chance, journal, builder = random.Random(number), Path(f"{map}-journal"), None
    edition = folder / SAMPLE.name
    edition.write_text(SAMPLE.read_text(encoding="utf-8").replace("about 5 liters", f"about {number} liters"))
    with App(map) as app:
        root = requests.get(app.address).url
        client = threading.Thread(target=edit, args=(root, api.load(map), random.Random(-number), number, confirmed))
        client.start()
        if number % 4 == 1:
            requests.post(f"{root}edition", files={"book": (edition.name, edition.read_bytes())}, allow_redirects=False)
        elif number % 4 == 3:
            command = [sys.executable, "-m", "askmap", "build", edition, "-o", map]
            builder = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        is_aimed, least = chance.random() < 0.5, REBUILDING if number % 2 else 0
        time.sleep(chance.uniform(0, 6 if number % 2 and not is_aimed else 1))
        deadline = time.monotonic() + 20
        while is_aimed and size(journal) <= least and time.monotonic() < deadline:
            pass
        if builder:
            builder.kill()
        app.kill()
    client.join()
    if builder:
        builder.wait()
    return "in a rebuild's write" if size(journal) > REBUILDING else "in a write" if size(journal) else "between writes"


def main(kills="100"):
    moments, confirmed, lost = Counter(), [], set()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        api.run(SAMPLE, folder / "start")
        for number in range(int(kills)):
            # A fresh map every ten kills keeps the thousands of saves from slowing the rest.
            if number % 10 == 0:
                map, first = (
                    Path(shutil.copy(folder / "start" / "map.askmap", folder / f"{number}.askmap")),
                    len(confirmed),
                )
            moments[one_round(number, map, folder, confirmed)] += 1
            concept_map = api.load(map)
            with closing(sqlite3.connect(map)) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            assert concept_map.questions and concept_map.terms
            found = {decision.fact.end if decision.fact else decision.summary for decision in concept_map.decisions}
            lost |= set(confirmed[first:]) - found - concept_map.sets.keys()
    print(f"{kills} kills: {dict(moments)}. The map opened after each.")
    print(f"{len(confirmed):,} confirmed saves, {len(lost)} lost.")


if __name__ == "__main__":
    main(*sys.argv[1:])
