"""What an element's tag and classes say about its text, in HTML and in CNXML."""

import re

from lxml import etree

from askmap.core.book import Form, Role
from askmap.core.text import wordset
from askmap.readers.formulas import tag_name

SKIPPED_TAGS = wordset("""
    script style template noscript svg iframe object button select form audio video rt
    media label footnote metadata commentary cnx-pi
""")
_SKIPPED_CLASSES = wordset("""
    footnote footnote-ref footnote-number footnote-link reference headerlink anchor-section mw-editsection
    sr-only screen-reader-text media footnoteref noteref doc-noteref doc-footnote endnote rearnote
    pagebreak doc-pagebreak
""")

INLINE_TAGS = wordset("""
    a abbr b bdi big br cite code del dfn em font i img ins kbd mark math q s samp small span strong sub sup
    time tt u var wbr emphasis foreign link newline space term cite-title
""")

_ROLE_NAMES: dict[Role, frozenset[str]] = {
    "furniture": wordset("""
        nav footer navigation navbar toc sidebar breadcrumb breadcrumbs book-summary book-header copyright
        license licence references reference-list bibliography footnotes footnote-refs further-research
        suggested-reading contrib-auth sr-contrib-auth link-to-learning click-and-explore interactive
        doc-toc doc-bibliography doc-endnotes banner contentinfo pg-boilerplate
        titlepage copyright-page colophon endnotes rearnotes acknowledgments landmarks page-list
    """),
    "exercise": wordset("""
        exercise exercises problem solution review-questions critical-thinking personal-application section-quiz
        short-answer multiple-choice free-response visual-exercise art-exercise visual-connection art-connection
        problems-exercises conceptual-questions check-understanding textbox--exercises
        assessment assessments practice practices qna doc-qna
    """),
    "objective": wordset("""
        abstract objectives learning-objectives learning_objectives learning-outcomes textbox--learning-objectives
    """),
    "summary": wordset("""
        summary section-summary chapter-summary key-concepts key-takeaways key_takeaways textbox--key-takeaways
    """),
    "glossary": wordset("glossary key-terms doc-glossary"),
    "index": wordset("doc-index"),
    "caption": wordset("figure figcaption caption wp-caption"),
}
_FORM_NAMES: dict[Form, frozenset[str]] = {
    "code": wordset("pre preformat equation sourcecode programlisting"),
    "table": wordset("table"),
    "quote": wordset("blockquote quote"),
    "box": wordset("aside note example callout textbox admonition"),
    "item": wordset("li item"),
}
FORM_ORDER: tuple[Form, ...] = (*_FORM_NAMES, "paragraph")
"""Where forms nest, the earliest here wins: a list in a box is still a box."""

_HIDDEN = re.compile(r"display:\s*none")
_NAMING = wordset("class data-type role epub:type")


def names(element: etree._Element) -> set[str]:
    """The tag, classes, `data-type`, ARIA role and EPUB type."""
    values = " ".join([value for attribute, value in element.items() if attribute in _NAMING])
    tag = tag_name(element)
    # HTML's <summary> is the label of a <details>, and <body> often carries a whole site's classes.
    return set() if tag in ("summary", "body", "html") else {tag, *values.lower().split()}


def is_skipped(element: etree._Element) -> bool:
    tag = tag_name(element)
    if not tag:
        return True
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    return tag in SKIPPED_TAGS or bool(hidden) or bool(names(element) & _SKIPPED_CLASSES)


def marked_role(element: etree._Element) -> Role | None:
    found = names(element)
    return next((role for role, wanted in _ROLE_NAMES.items() if found & wanted), None)


def marked_form(element: etree._Element) -> Form:
    found = names(element)
    return next((form for form, wanted in _FORM_NAMES.items() if found & wanted), "paragraph")


def is_bold(element: etree._Element) -> bool:
    found = names(element)
    if found & {"no-emphasis", "emphasis"}:
        return False
    weight = re.search(r"font-weight:\s*(bold|[6-9]00)", element.get("style", ""))
    return bool(found & {"b", "strong", "dfn", "term", "glossterm", "keyterm", "key-term"} or weight)
