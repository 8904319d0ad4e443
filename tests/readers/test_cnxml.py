import pytest

from askmap.core.errors import BookError
from askmap.readers import read_book

MODULE = """<document xmlns="http://cnx.rice.edu/cnxml" xmlns:m="http://www.w3.org/1998/Math/MathML" class="{kind}">
<title>{title}</title>
<metadata xmlns:md="http://cnx.rice.edu/mdml">
<md:abstract><list><item>Define osmosis</item></list></md:abstract></metadata>
<content>
<section id="s1"><title>Water</title>
<para><term class="no-emphasis">Water</term> moves by <term>osmosis</term> (<link target-id="f"/>), at a rate of
<m:math><m:msup><m:mi>x</m:mi><m:mn>2</m:mn></m:msup></m:math><footnote>A note.</footnote>.</para>
<figure id="f"><media alt="A picture"/><caption>The wall of a cell.</caption></figure>
<note class="link-to-learning"><para>Watch the video.</para></note>
</section>
<section class="summary"><title>Summary</title><para>Water is the solvent of the cell.</para></section>
<section class="review-questions"><exercise><problem><para>Is water dry?</para></problem></exercise></section>
</content>
<glossary><definition><term>osmosis</term><meaning>the diffusion of water</meaning></definition></glossary>
</document>"""


@pytest.fixture
def folder(write):
    kinds = {"m0": "preface", "m1": "introduction", "m2": "", "m3": "", "m4": "appendix"}
    for id, kind in kinds.items():
        write(f"book/modules/{id}/index.cnxml", MODULE.format(kind=kind, title=id))

    def part(title, inner):
        return f"<subcollection><title>{title}</title><content>{inner}</content></subcollection>"

    m0, m1, m2, m3, m4 = (f'<module document="{id}"/>' for id in kinds)
    content = m0 + part("Unit A", part("Cells", m1 + m2)) + part("Unit B", part("Genes", m3)) + m4
    head = "<metadata><title>Life</title><license>CC BY</license></metadata>"
    return write(
        "book/collections/life.collection.xml", f"<collection>{head}<content>{content}</content></collection>"
    ).parent.parent


def test_sections_are_numbered_as_in_print(folder):
    book = read_book([folder])
    assert [(section.title, section.number) for section in book.sections if section.title != "Water"] == [
        ("m0", None),
        ("Unit A", None),
        ("Cells", "1"),
        ("m1", None),
        ("m2", "1.1"),
        ("Unit B", None),
        ("Genes", "2"),
        ("m3", "2.1"),
        ("m4", "A"),
    ]
    assert (book.title, book.licence, book.home("m2#s1")) == ("Life", "CC BY", "m2")
    assert {block.role for block in book.blocks if block.section.startswith("m0")} == {"furniture"}
    assert read_book([folder / "collections" / "life.collection.xml"]) == book


def test_one_module_with_its_roles(folder):
    blocks = read_book([folder / "modules" / "m2" / "index.cnxml"]).blocks
    assert [(block.role, block.printed) for block in blocks] == [
        ("objective", "Define osmosis"),
        ("body", "Water moves by osmosis, at a rate of x²."),
        ("caption", "The wall of a cell."),
        ("furniture", "Watch the video."),
        ("summary", "Water is the solvent of the cell."),
        ("exercise", "Is water dry?"),
        ("glossary", "osmosis: the diffusion of water"),
    ]
    assert [blocks[1].text[start:end] for start, end in blocks[1].bold] == ["osmosis"]


def test_a_missing_module_is_named(folder):
    (folder / "modules" / "m3" / "index.cnxml").unlink()
    with pytest.raises(BookError, match="lists the module 'm3'"):
        read_book([folder])


def test_an_entity_cannot_pull_in_another_file(write, read):
    secret = write("secret.txt", "hunter2")
    doctype = f'<!DOCTYPE document [<!ENTITY leak SYSTEM "{secret.as_uri()}">]>'
    book = read("m.cnxml", doctype + MODULE.format(kind="", title="T").replace("the solvent", "the &leak; solvent"))
    assert "hunter2" not in repr(book)
