"""Formulas as one readable line of text: H₂O, x², (a + b)/2."""

import re
from functools import lru_cache

from lxml import etree
from pylatexenc.latex2text import LatexNodes2Text

_LOWERED = dict(zip("0123456789+-−–=()nx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙₓ", strict=True))
_RAISED = dict(zip("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ", strict=True))
_SPACED_OPERATORS = frozenset("=+×→←↔⇌⇄<>≤≥≈≠")


def tag_name(element: etree._Element) -> str:
    """The tag without its namespace; empty for a comment or a processing instruction."""
    return _local_name(tag) if isinstance(tag := element.tag, str) else ""


@lru_cache(maxsize=1_000)
def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2]


def _group(text: str) -> str:
    return text if re.fullmatch(r"[\w.]*", text) else f"({text})"


def _script(text: str, forms: dict[str, str], sign: str) -> str:
    core = text.strip()
    if all(character in forms for character in core):
        return text.replace(core, "".join(forms[character] for character in core))
    return text.replace(core, sign + _group(core))


def subscript(text: str) -> str:
    return _script(text, _LOWERED, "_")


def superscript(text: str) -> str:
    if text == "o":
        return "°"
    already_raised = text.strip() in ("st", "nd", "rd", "th", "°", "®", "™", "′", "'", "*")
    return text if already_raised else _script(text, _RAISED, "^")


def from_mathml(element: etree._Element) -> str:
    tag = tag_name(element)
    if tag in ("", "annotation", "annotation-xml", "mphantom"):
        return ""
    parts = [from_mathml(child) for child in element if tag_name(child)]
    match tag, [part.strip() for part in parts]:
        case "mspace", _:
            return " "
        case "mo", _ if (element.text or "").strip() in _SPACED_OPERATORS:
            return f" {element.text} "
        case "msub", [base, low]:
            return base + subscript(low)
        case "msup", [base, high]:
            return base + superscript(high)
        case "msubsup", [base, low, high]:
            return base + subscript(low) + superscript(high)
        case "mfrac", [above, below]:
            return f"{_group(above)}/{_group(below)}"
        case "msqrt", _:
            return "√" + _group("".join(parts).strip())
        case "mroot", [base, degree]:
            return f"{superscript(degree)}√{_group(base)}"
        case "mfenced", items:
            return element.get("open", "(") + ", ".join(items) + element.get("close", ")")
        case "mtable", rows:
            return "; ".join(rows)
    return "".join(parts) if parts else element.text or ""


def from_latex(source: str) -> str:
    source = re.sub(r"^(\\[(\[]|\$+)|(\\[)\]]|\$+)$", "", source.strip())
    try:
        text = str(
            LatexNodes2Text(
                strict_latex_spaces="based-on-source", keep_braced_groups=True, keep_braced_groups_minlen=2
            ).latex_to_text(_bracket_fractions(source))
        )
    except IndexError, TypeError, ValueError, RecursionError:  # A macro that lacks its arguments.
        return source
    text = re.sub(
        r"([_^])(?:\{([^{}]*)\}|(\S))",
        lambda match: (subscript if match[1] == "_" else superscript)(match[2] or match[3] or ""),
        text,
    )
    return re.sub("[{}]", "", text)


def _bracket_fractions(source: str) -> str:
    """pylatexenc writes a fraction with a slash and no brackets, which would turn (a+b)/2 into a+b/2."""
    argument = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
    return re.sub(
        rf"\\[dt]?frac\s*{argument}\s*{argument}",
        lambda match: "/".join(_group(_bracket_fractions(part)) for part in match.groups()),
        source,
    )
