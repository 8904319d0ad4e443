def test_roles_come_from_markup_and_from_headings(read):
    book = read(
        "page.html",
        """<title>Rivers</title><nav><a href="/">Home</a></nav><script>var cell = 1</script>
        <section id="flow"><h2>2.1 Flow</h2>
          <div class="learning-objectives"><h3>Goals</h3><ul><li>Define a delta</li></ul></div>
          <p>A <b>delta</b> is the land at the mouth<sup><a href="#n1">1</a></sup> of a river.
          <figure><figcaption>The Nile.</figcaption></figure>
          <section><h2>Floods</h2><p>The river rises in the spring.</section>
          <h3>Review Questions</h3><ol><li>What is a delta?</ol>
        </section>
        <h2>References</h2><p>A book.</p><footer>All rights reserved.</footer>""",
    )
    assert [(section.number, section.title, section.parent) for section in book.sections] == [
        ("2.1", "Flow", None),
        (None, "Floods", "flow"),
    ]
    assert [(block.role, block.text) for block in book.blocks if block.role != "furniture"] == [
        ("objective", "Define a delta"),
        ("body", "A delta is the land at the mouth of a river."),
        ("caption", "The Nile."),
        ("body", "The river rises in the spring."),
        ("exercise", "What is a delta?"),
    ]


def test_a_definition_in_the_margin_leaves_the_sentence(read):
    term = '<span><a class="glossterm">delta</a><span class="glossdef">Land at a mouth.</span></span>'
    book = read("page.html", f"<p>The {term} of the river is flat.</p>")
    assert {block.printed for block in book.blocks} == {"delta: Land at a mouth.", "The delta of the river is flat."}
