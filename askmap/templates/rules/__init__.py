"""Narrow rules that word a question from one parsed sentence, or two. The planner says which to try.

Reasons: `reasons` and `contrasts` cut a `CueReading` (in `reading`) into `WholeClause`s.
Recall: `lists`, `credits`, `ends`, `examples`, `extremes`, `subjects` and `years` ask for a phrase of a
`LineWithTerms` (in `lines`), and `sorts` says what sort of thing is wanted.
Both build on `spans`, `clauses` and `questions`.
"""
