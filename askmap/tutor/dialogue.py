"""The dialogue: ask, judge, climb the ladder on a miss, go back to what was missed, and sum up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from askmap.core.errors import RequestError
from askmap.core.records import Question
from askmap.export.escaping import one_line
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.tutor import remarks
from askmap.tutor.agenda import choose, in_teaching_order
from askmap.tutor.choices import yes_or_no
from askmap.tutor.glossary import Card, Glossary, name_words
from askmap.tutor.judging import judge
from askmap.tutor.replies import Request, request_in, tidy, without_hedges
from askmap.tutor.state import Attempt, Outcome, State, dump, parse, wording
from askmap.tutor.steps import RUNGS, step
from askmap.tutor.summary import tally, to_reread
from askmap.tutor.turns import Exchange, Expects, Judgement, Move, Turn, Verdict

USUAL_COUNT = 10
_EXPECTS: dict[str, Expects] = {"choice": "choice", "yes-no": "yes-no"}
_SELF_CHECK = "Did your answer say the same?"
_LATER = " We’ll come back to it."
_COMMANDS = "You can also say “hint”, “skip” or “quit”."


def can_be_practised(question: Question) -> bool:
    return question.is_usable and question.kind != "guiding"


class Tutor:
    """One learner's practice of `n` of the map's questions, or of all if `n` is None. It never changes the map."""

    def __init__(
        self, concept_map: ConceptMap, models: Models, questions: Sequence[Question], n: int | None = USUAL_COUNT
    ) -> None:
        if n is not None and n < 1:
            raise RequestError("-n is how many questions to practise. Give 1 or more.")
        usable = list({each.id: each for each in questions if can_be_practised(each)}.values())
        if not usable:
            raise RequestError("No question to practise matches the filters. Widen them.")
        chosen = in_teaching_order(concept_map, choose(concept_map, usable, n or len(usable)))
        state = State(concept_map.book.title, {each.id: wording(each) for each in chosen}, [each.id for each in chosen])
        self._set_up(concept_map, models, chosen, state)
        state.transcript.append(Exchange(self._next()))

    def _set_up(self, concept_map: ConceptMap, models: Models, questions: Sequence[Question], state: State) -> None:
        self._glossary, self._models, self._state = Glossary.of(concept_map), models, state
        self._questions = {question.id: question for question in questions}

    @classmethod
    def restore(cls, concept_map: ConceptMap, models: Models, state: object) -> Self:
        """Go on from a `state`. A question that is gone or rejected is left out, and an edited one asked afresh."""
        saved, known = parse(state), concept_map.questions
        if saved.book != concept_map.book.title and not any(id in known for id in saved.order):
            raise RequestError(f"That practice is of another book, {saved.book!r}. Give its map, or start a new one.")
        questions = [known[id] for id in saved.order if id in known and can_be_practised(known[id])]
        before, saved.questions = saved.questions, {question.id: wording(question) for question in questions}
        saved.order = list(saved.questions)
        saved.first = {id: outcome for id, outcome in saved.first.items() if id in saved.questions}
        saved.second = {id: outcome for id, outcome in saved.second.items() if id in saved.missed}
        tutor = cls.__new__(cls)
        tutor._set_up(concept_map, models, questions, saved)
        turn = tutor.turn
        id = turn.question_id or ""
        if not turn.is_last and (id not in saved.questions or saved.questions[id] != before[id]):
            gone = "changed" if id in saved.questions else "withdrawn"
            saved.transcript.append(
                Exchange(tutor._next(f"That question has been {gone}." * (turn.move != "assertion")))
            )
        return tutor

    @property
    def turn(self) -> Turn:
        return self._state.transcript[-1].turn

    @property
    def transcript(self) -> tuple[Exchange, ...]:
        return tuple(self._state.transcript)

    @property
    def state(self) -> dict[str, Any]:
        """Plain JSON, for `restore`."""
        return dump(self._state)

    def reply(self, text: str) -> Turn:
        """Take the learner's reply, and give the next turn. After the summary, nothing changes."""
        if not self.turn.is_last:
            text, last = tidy(text), self.turn
            turn = self._respond(text)
            self._state.transcript[-1:] = [Exchange(last, text), Exchange(turn)]
        return self.turn

    def finish(self) -> Turn:
        """End now, with the summary."""
        if not self.turn.is_last:
            self._state.transcript.append(Exchange(self._stop()))
        return self.turn

    @property
    def _card(self) -> Card:
        return self._glossary.card(self._questions[self.turn.question_id or ""])

    @property
    def _variety(self) -> int:
        """Counts up, so that no wording comes twice running."""
        return len(self._state.transcript)

    def _respond(self, text: str) -> Turn:
        request = request_in(text)
        if self.turn.move == "assertion":
            return self._stop() if request == "stop" else self._next()
        if self.turn.move == "self-check":
            return self._self_check(text, request)
        card, attempt = self._card, self._state.attempt
        # "Pass" or "stop" may be the very term that is asked for.
        if request and name_words(text) not in {name_words(key) for key in (card.item.key, *card.item.options)} - {()}:
            return self._grant(request)
        judgement = judge(card, text, self._glossary, self._models, kept=attempt.kept, frame=attempt.frame)
        if judgement.verdict == "right":
            again = self._state.first.get(card.item.id) in ("helped", "told")
            praise = remarks.praise(card, text, attempt, again=again, turn=self._variety)
            self._record("helped" if attempt.is_helped else "right")
            return self._next(praise, "right")
        if judgement.verdict == "unsure":
            turn = self._say("self-check", _SELF_CHECK, remarks.model_answer(card.item), "unsure")
            return replace(turn, expects="yes-no", choices=(), to_match=())
        if judgement.fault == "unclear":
            return self._say("repeat", remarks.how_to_answer(card.item), "I can’t tell which you mean.")
        return self._miss(card, judgement)

    def _grant(self, request: Request) -> Turn:
        attempt, item = self._state.attempt, self._card.item
        match request:
            case "stop":
                return self._stop()
            case "skip":
                # With nothing to come between, a skipped question would be asked again at once.
                if self.turn.again or (self.turn.number == self.turn.total and not self._state.missed):
                    return self._tell("", None)
                self._record("skipped")
                return self._next(f"All right.{_LATER}")
            case "tell":
                return self._tell("", None)
            case "hint":
                # A teacher's question with two answers may have nothing but the pump.
                attempt.rung = max(attempt.rung, int(bool(item.hints) or len(item.choices) != 2))
                return self._climb("", None)
            case "unknown":
                return self._climb(remarks.reassurance(self._variety) * (not attempt.is_helped), None)
            case "repeat":
                return self._say("repeat", item.stem)
            case "nothing":
                return self._say("repeat", f"{remarks.how_to_answer(item)} {_COMMANDS}")

    def _miss(self, card: Card, judgement: Judgement) -> Turn:
        attempt, rival = self._state.attempt, judgement.rival
        feedback = remarks.correction(card, judgement, attempt, self._glossary, self._variety)
        attempt.answers += 1
        attempt.kept = judgement.kept or attempt.kept
        if rival and rival not in attempt.rivals:
            attempt.rivals.append(rival)
        named = self._glossary.terms_named(name_words(rival or ""))
        attempt.confused = rival if rival in self._glossary.map.terms else named[0].term if named else attempt.confused
        # With one choice left, another try would show nothing.
        left = len(card.item.choices) - (1 if card.item.form == "yes-no" else len(attempt.rivals))
        if card.item.choices and left < 2:
            return self._tell(feedback, judgement.verdict)
        return self._climb(feedback, judgement.verdict)

    def _climb(self, feedback: str, verdict: Verdict | None) -> Turn:
        attempt = self._state.attempt
        attempt.is_helped = True
        if self.turn.again and verdict != "partial":
            # The ladder was climbed once already, so one strong cue is enough.
            attempt.rung = max(attempt.rung, 2 if self._card.item.form in ("open", "typed") else 1)
        for move in RUNGS[attempt.rung :]:
            text = step(self._card, attempt, move, self._variety)
            attempt.rung += 1
            if text:
                attempt.frame = text
                return self._say(move, text, feedback, verdict)
        return self._tell(feedback, verdict)

    def _tell(self, feedback: str, verdict: Verdict | None) -> Turn:
        self._record("told")
        text = remarks.assertion(self._card, self._state.attempt, self._glossary)
        return replace(
            self._say("assertion", text, remarks.before_assertion(feedback, text), verdict), expects="nothing"
        )

    def _self_check(self, text: str, request: Request | None) -> Turn:
        if request == "stop":
            return self._stop()
        agrees = False if request in ("skip", "unknown") else yes_or_no(without_hedges(text))
        if agrees is None:
            return replace(self.turn, text=f"{_SELF_CHECK} Answer yes or no.", verdict=None)
        self._record("told" if not agrees else "helped" if self._state.attempt.is_helped else "right")
        return self._next("Good." if agrees else "Thanks for checking." + _LATER * (not self.turn.again))

    def _record(self, outcome: Outcome) -> None:
        outcomes = self._state.second if self.turn.again else self._state.first
        outcomes[self.turn.question_id or ""] = outcome

    def _next(self, feedback: str = "", verdict: Verdict | None = None) -> Turn:
        state = self._state
        state.attempt = Attempt()
        again = all(id in state.first for id in state.order)
        round, done = (state.missed, state.second) if again else (state.order, state.first)
        id = next((id for id in round if id not in done), None)
        if id is None:
            return self._summary(feedback, verdict)
        item = self._glossary.card(self._questions[id]).item
        if again and not done:
            is_same = id == self.turn.question_id
            feedback = f"{feedback.removesuffix(_LATER)} {remarks.going_back(len(round), is_same=is_same)}"
        return Turn(
            move="ask",
            text=f"{item.stem} {remarks.how_to_answer(item)}" if item.pairs else item.stem,
            expects=_EXPECTS.get(item.form, "text"),
            feedback=feedback.strip(),
            verdict=verdict,
            question_id=id,
            question=item.stem,
            choices=tuple(item.options),
            to_match=tuple(term for term, _ in item.pairs),
            number=round.index(id) + 1,
            total=len(round),
            again=again,
        )

    def _say(self, move: Move, text: str, feedback: str = "", verdict: Verdict | None = None) -> Turn:
        return replace(self.turn, move=move, text=one_line(text), feedback=one_line(feedback), verdict=verdict)

    def _stop(self) -> Turn:
        if self._state.attempt.is_helped and self.turn.move != "assertion":
            self._record("skipped")
        return self._summary("", None)

    def _summary(self, feedback: str, verdict: Verdict | None) -> Turn:
        state = self._state
        return Turn(
            move="summary",
            text=tally(state),
            expects="nothing",
            feedback=feedback,
            verdict=verdict,
            number=len(state.first),
            total=len(state.order),
            reread=to_reread(state, self._questions, self._glossary),
        )
