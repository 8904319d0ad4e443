"""What the app calls the kinds of question and the formats, in a teacher's words."""

from typing import NamedTuple

from askmap.core.records import Kind
from askmap.export.labels import LABELS

RELATION_NAMES = {relation: label for relation, (label, _) in LABELS.items()}

KIND_NAMES: dict[Kind, str] = {
    "definition": "Define the term",
    "prompt": "Name the term",
    "hint": "Say what you know",
    "cloze": "Fill the gap",
    "short-answer": "Short answer",
    "multiple-choice": "Multiple choice",
    "matching": "Matching",
    "verification": "Yes or no",
    "forced-choice": "Either or",
    "explanation": "Explain",
    "causal-chain": "Cause and effect",
    "comparison": "Compare",
    "guiding": "Guiding",
}


class Download(NamedTuple):
    format: str
    ending: str
    name: str
    note: str


DOWNLOADS: dict[str, list[Download]] = {
    "For a learning platform": [
        Download("moodle", ".xml", "Moodle XML", "With hints, feedback and a category for each section"),
        Download("qti12", "-canvas.zip", "Canvas", "A QTI 1.2 quiz"),
        Download("qti21", "-qti21.zip", "Blackboard and others", "A QTI 2.1 test"),
        Download("gift", ".gift", "GIFT", "Plain text for Moodle, without hints"),
        Download("anki", ".apkg", "Anki", "Flashcards, a deck for each section"),
    ],
    "To print or read": [
        Download("worksheet", ".docx", "Worksheet in Word", "The answer key is a second file"),
        Download("worksheet", ".html", "Worksheet as a web page", "The answer key is a second file"),
        Download("worksheet", ".md", "Worksheet in Markdown", "The answer key is a second file"),
        Download("tutor-script", "-tutor.docx", "Tutor's script in Word", "With hints and likely mistakes"),
        Download("tutor-script", "-tutor.html", "Tutor's script as a web page", "With hints and likely mistakes"),
        Download("tutor-script", "-tutor.md", "Tutor's script in Markdown", "With hints and likely mistakes"),
        Download("report", "-report.html", "Report", "Questions, pictures and coverage on one page"),
    ],
    "As data": [
        Download("xlsx", ".xlsx", "Excel", "One question a row"),
        Download("csv", ".csv", "CSV", "One question a row"),
        Download("jsonl", ".jsonl", "JSON Lines", "Every field, for other programs"),
    ],
    "The concept map": [
        Download("svg", ".svg", "Picture", "Best for a section or a term"),
        Download("graphml", ".graphml", "GraphML", "For Gephi, yEd or Cytoscape"),
        Download("facts-csv", "-facts.csv", "Facts as CSV", "One fact a row"),
    ],
}
