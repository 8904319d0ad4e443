"""The parser in a process of its own, so that it loads on a second core while the book is read.

Loading is most of its work in a rebuild, and holds the interpreter's lock, so a thread would not do.
"""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import batched
from pathlib import Path

from askmap.core.process import take_over
from askmap.models.batches import Tick
from askmap.models.parser import BATCH, Parsed, Parser

# Whole batches, so that the parser sees the same ones as it would in this process.
_BETWEEN_TICKS = 16 * BATCH


class ParserProcess:
    def __init__(self, folder: Path) -> None:
        command = [sys.executable, "-P", "-m", __name__, str(folder)]
        self._child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def parse(self, paragraphs: Sequence[str], tick: Tick) -> list[Parsed] | None:
        """None if the process has failed. A `Parser` in this one will then do the work, or say what is wrong."""
        assert self._child.stdin and self._child.stdout
        tick(0, len(paragraphs))
        parsed: list[Parsed] = []
        for part in batched(paragraphs, _BETWEEN_TICKS, strict=False):
            try:
                pickle.dump(part, self._child.stdin)
                self._child.stdin.flush()
                parsed += pickle.load(self._child.stdout)
            except OSError, EOFError, pickle.UnpicklingError:
                self._child.kill()
                return None
            tick(len(parsed), len(paragraphs))
        return parsed

    def close(self) -> None:
        with suppress(OSError), self._child:
            self._child.kill()


def _serve(folder: Path) -> None:
    """Until the input ends, as it does even if askmap is killed."""
    take_over()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    parser = Parser(folder)
    while True:
        pickle.dump(parser.parse(pickle.load(sys.stdin.buffer), lambda done, total: None), replies)
        replies.flush()


if __name__ == "__main__":
    with suppress(EOFError):
        _serve(Path(sys.argv[1]))
