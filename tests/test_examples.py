import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_training_examples_are_well_formed():
    files = list((ROOT / "data" / "writer").rglob("*.jsonl"))
    result = subprocess.run([sys.executable, ROOT / "training" / "check_examples.py", *files], capture_output=True)
    assert files and (result.returncode, result.stderr) == (0, b"")
