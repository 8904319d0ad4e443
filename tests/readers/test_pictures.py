from askmap.core.book import Cell
from askmap.readers import read_book

PROSE = "A delta forms where a river meets the sea and drops the sand that it carries."
MODULE = f"""<document xmlns="http://cnx.rice.edu/cnxml"><title>Deltas</title><content><para>{PROSE}</para>
<figure><media alt="A delta from above"><image src="../../media/delta.png"/>
<image for="pdf" src="../../media/delta.png"/>
</media><caption>The Nile.</caption></figure>
<table><tgroup><colspec colname="c1"/><colspec colname="c2"/><thead><row><entry namest="c1" nameend="c2">Rivers</entry>
</row></thead><tbody><row><entry morerows="1">Nile</entry><entry>a | b</entry></row></tbody></tgroup></table>
</content></document>"""
COLLECTION = '<collection xmlns="http://cnx.rice.edu/collxml"><content><module document="m1"/></content></collection>'


def test_openstax_pictures_and_tables(write):
    picture = write("media/delta.png", b"png")
    write("modules/m1/index.cnxml", MODULE)
    book = read_book([write("collections/a.xml", COLLECTION)])
    [found] = book.pictures
    assert (found.alt, book.blocks[found.before].text, book.files[found.source]) == (
        "A delta from above",
        "The Nile.",
        picture,
    )
    assert [(block.opens, block.cells) for block in book.blocks if block.cells] == [
        (True, (Cell("Rivers", is_header=True, columns=2),)),
        (False, (Cell("Nile", rows=2), Cell("a | b"))),
    ]


def test_no_link_leads_out_of_the_book(write):
    secret = write("secret.png", b"private")
    write("book/notes.txt", "private")
    write("book/my map.png", b"png").with_name("link.png").symlink_to(secret)
    links = [
        "../secret.png",
        secret,
        secret.as_uri(),
        "link.png",
        "notes.txt",
        "gone.png",
        "javascript:a.png",
        "%00.png",
    ]
    images = "".join(
        f'<img src="{link}" alt="x">' for link in (*links, "my%20map.png?v=2", "https://example.org/a.png")
    )
    book = read_book([write("book/page.html", f"<h1>Deltas</h1><p>{PROSE}</p>{images}")])
    assert [picture.source for picture in book.pictures] == [
        *[None] * len(links),
        *book.files,
        "https://example.org/a.png",
    ]
    assert [path.name for path in book.files.values()] == ["my map.png"]
