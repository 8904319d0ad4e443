"""Choose a reader for each path, and check that the result is an English book."""

import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from askmap.core.book import Book
from askmap.core.errors import BookError, NoTextError
from askmap.readers.cnxml import read_cnxml
from askmap.readers.deck import read_pptx
from askmap.readers.epub import read_epub
from askmap.readers.html import read_html
from askmap.readers.markdown import read_markdown, read_summary
from askmap.readers.outline import Outline
from askmap.readers.pdf import read_pdf
from askmap.readers.plain import read_plain
from askmap.readers.transcripts import read_transcript
from askmap.readers.word import read_docx

log = logging.getLogger(__name__)

READERS: dict[str, Callable[[Path, Outline], None]] = {
    ".cnxml": read_cnxml,
    ".xml": read_cnxml,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".html": read_html,
    ".htm": read_html,
    ".xhtml": read_html,
    ".pdf": read_pdf,
    ".epub": read_epub,
    ".txt": read_plain,
    ".text": read_plain,
    ".docx": read_docx,
    ".pptx": read_pptx,
    ".vtt": read_transcript,
    ".srt": read_transcript,
}


def read_book(paths: Sequence[Path]) -> Book:
    """One book from these files and folders, in the order given."""
    if not paths:
        raise BookError("No book was given. Name a file or a folder.")
    outline = Outline()
    for path in paths:
        before = len(outline.blocks)
        outline.picture_files.start_book(path)
        try:
            _read_folder(path, outline) if path.is_dir() else _read_file(path, outline)
        except RecursionError:
            raise BookError(f"{path} is malformed: its elements nest hundreds deep. Close its open tags.") from None
        added = outline.blocks[before:]
        if not added:
            raise BookError(f"{path} is empty: it holds no text. Check that it was saved or copied whole.")
        teaching = [block.printed for block in added if block.role in ("body", "summary", "glossary")]
        if not teaching:
            raise BookError(
                f"{path} has no text to ask about, only exercises, objectives or front matter. "
                "Give the chapters themselves."
            )
        _check_english(path, teaching)
    return outline.book()


def _read_file(path: Path, outline: Outline) -> None:
    if not path.exists():
        raise BookError(f"{path} does not exist. Check the name and the folder.")
    reader = read_summary if path.name == "SUMMARY.md" else READERS.get(path.suffix.lower() or ".txt")
    if reader is None:
        raise BookError(f"{path}: askmap cannot read {path.suffix} files. Save it as one of {', '.join(READERS)}.")
    reader(path, outline)


def _read_folder(folder: Path, outline: Outline) -> None:
    collections = [*sorted(folder.glob("collections/*.xml")), *folder.glob("collection.xml")]
    if len(collections) > 1:
        names = ", ".join(map(str, collections))
        raise BookError(f"{folder} holds several books. Give one of their collection files: {names}.")
    for index in (*collections, folder / "SUMMARY.md", folder / "src" / "SUMMARY.md"):
        if index.is_file():
            _read_file(index, outline)
            return
    files = [
        path
        for path in sorted(folder.rglob("*"), key=natural_order)
        if path.is_file()
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)
        and path.stem.lower() not in ("license", "licence", "copying")
        # The report of an earlier run, kept inside the book's folder, is no part of the book.
        and not (path.name == "report.html" and path.with_name("map.askmap").exists())
    ]
    readable = [path for path in files if path.suffix.lower() in READERS.keys() - {".xml"}]
    if not readable:
        raise BookError(f"{folder} holds no book: it is empty, or has no file of type {', '.join(READERS)}.")
    if skipped := sorted({path.suffix or path.name for path in set(files) - set(readable)}):
        log.warning("Files of these types in %s were not read: %s", folder, ", ".join(skipped))
    outline.title = outline.title or folder.resolve().name
    for path in readable:
        try:
            READERS[path.suffix.lower()](path, outline)
        except NoTextError as error:
            # Among a course's files, such a one is a figure or a recording, and must not stop the rest.
            log.warning("Passed over: %s", error)


def natural_order(path: Path) -> list[str]:
    """Puts chapter2 before chapter10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(12), part.lower()) for part in path.parts]


def _check_english(path: Path, texts: list[str]) -> None:
    sample = " ".join(text[:400] for text in texts[:: len(texts) // 100 + 1])
    # A few short lines of technical English can pass for Latin; its commonest words settle that.
    # Of a handful of words, nothing can be told.
    words = sample.lower().split()
    common = sum(word in ("the", "of", "and", "that", "with", "are", "which", "by") for word in words)
    if (len(words) < 8 and sample.isascii()) or common >= 0.05 * len(words):
        return
    import py3langid

    language, _ = py3langid.classify(sample)
    if language != "en":
        raise BookError(f"{path} is not in English (it looks like {language!r}). askmap reads English only.")
