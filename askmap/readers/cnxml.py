"""Read OpenStax CNXML: a collection with its modules, or one module."""

from pathlib import Path

from lxml import etree

from askmap.core.errors import BookError
from askmap.readers.decoding import read_bytes
from askmap.readers.formulas import tag_name
from askmap.readers.headings import title_role
from askmap.readers.inline import plain_text
from askmap.readers.outline import Outline
from askmap.readers.tree import walk

_MODULE_LEVEL = 100


def _parse(path: Path) -> etree._Element:
    data = read_bytes(path)
    if not data.strip():
        raise BookError(f"{path} is empty. Check that it was saved or copied whole.")
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise BookError(
            f"{path} is malformed XML: {' '.join(error.msg.split())}. Mend it, or download it again."
        ) from error


def _title(element: etree._Element) -> str:
    title = next(element.iter("{*}title"), None)
    return plain_text(title) if title is not None else "Untitled"


def read_cnxml(path: Path, outline: Outline) -> None:
    root = _parse(path)
    if tag_name(root) not in ("collection", "document"):
        raise BookError(f"{path} is XML, but neither a CNXML module nor a collection. Give one of those.")
    outline.title = outline.title or _title(root)
    outline.start_file(_title(root))
    if tag_name(root) == "document":
        _read_module(root, path, outline, root.findtext("{*}metadata/{*}content-id"), _MODULE_LEVEL, None)
        return
    licence = root.find("{*}metadata/{*}license")
    if licence is not None:
        outline.licence = outline.licence or plain_text(licence) or licence.get("url")
    _Collection(path, outline).read(root, depth=1, chapter=None)


class _Collection:
    def __init__(self, path: Path, outline: Outline) -> None:
        self.path, self.outline = path, outline
        self.chapters = self.appendices = 0

    def read(self, element: etree._Element, *, depth: int, chapter: str | None) -> None:
        """Chapters count on across units. An introduction takes no number, and an appendix a letter."""
        sections = 0
        for child in element.iterfind("{*}content/*"):
            if tag_name(child) == "subcollection":
                is_unit = child.find("{*}content/{*}subcollection") is not None
                self.chapters += not is_unit
                number = None if is_unit else str(self.chapters)
                self.outline.open_section(depth, _title(child), number=number)
                self.read(child, depth=depth + 1, chapter=number)
            elif tag_name(child) == "module":
                id = child.get("document", "")
                path = self.module_path(id)
                module = _parse(path)
                classes, number = module.get("class", "").split(), None
                if "appendix" in classes:
                    self.appendices += 1
                    number = chr(ord("A") + self.appendices - 1)
                elif chapter and "introduction" not in classes:
                    sections += 1
                    number = f"{chapter}.{sections}"
                _read_module(module, path, self.outline, id, depth, number)

    def module_path(self, id: str) -> Path:
        folder = self.path.resolve().parent
        places = [folder.parent / "modules" / id / "index.cnxml", folder / id / "index.cnxml"]
        found = next((place for place in places if place.is_file()), None)
        if found is None or not id.replace("-", "").replace("_", "").isalnum():
            raise BookError(
                f"{self.path} lists the module {id!r}, but {places[0]} does not exist. "
                "Keep the collection with its modules folder."
            )
        return found


def _read_module(
    root: etree._Element, path: Path, outline: Outline, id: str | None, level: int, number: str | None
) -> None:
    title = _title(root)
    role = "furniture" if "preface" in root.get("class", "").split() else title_role(title)
    outline.open_section(level, title, number=number, id=id, role=role)
    for item in root.iterfind("{*}metadata/{*}abstract//{*}item"):
        outline.add(plain_text(item), role="objective", form="item")
    for part in (*root.iterfind("{*}content"), *root.iterfind("{*}glossary")):
        walk(part, path, outline, level=_MODULE_LEVEL, id_prefix=f"{id}#" if id else "")
