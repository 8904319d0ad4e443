"""Share a chapter's guiding questions out over its readings, and cut each reading into a stretch for each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from askmap.core.records import GuidingRole
from askmap.planner.readings import Reading
from askmap.planner.slots import IN_THE_MIDDLE, Slot, Slots

# In the order in which a short reading gets them, other things being equal.
ROLES: tuple[GuidingRole, ...] = (
    "organize-discourse", "frame-purpose", "provoke-thought", "establish-claim", "arouse-interest",
)  # fmt: skip


@dataclass(frozen=True)
class Stretch:
    """Room for one question, before one of these sentences. Its `slots` come best first."""

    role: GuidingRole
    places: range
    slots: Sequence[Slot]


def share_out(readings: Sequence[Reading], every: int) -> Iterator[list[GuidingRole]]:
    """The roles of each reading's questions. A reading too short for all five gets those that its chapter lacks."""
    for _, group in groupby(readings, lambda reading: reading.chapter):
        chapter, words, used = list(group), 0, Counter[GuidingRole]()
        for reading in chapter:
            words += reading.words
            count = max(round(words / every) - used.total(), int(reading is chapter[-1] and not used))
            roles = sorted(ROLES, key=lambda role: used[role])[:count]
            roles += [IN_THE_MIDDLE[turn % 3 == 1] for turn in range(count - len(roles))]
            used.update(roles)
            yield roles


def stretches(reading: Reading, roles: Sequence[GuidingRole], slots: Slots) -> list[Stretch]:
    """A title, the first quarter, even parts of the middle, and the last quarter."""
    ends: dict[GuidingRole, range] = {
        "arouse-interest": range(1),
        "frame-purpose": range(1, max(2, reading.place_at(0.25))),
        "provoke-thought": range(max(1, reading.place_at(0.75)), len(reading.sentences) + 1),
    }
    found = [Stretch(role, places, slots.find(role, places)) for role, places in ends.items() if role in roles]
    middle = [role for role in roles if role in IN_THE_MIDDLE]
    start, end = 0.15 if "frame-purpose" in roles else 0.0, 0.9 if "provoke-thought" in roles else 1.0
    cuts = [reading.place_at(start + (end - start) * part / max(1, len(middle))) for part in range(len(middle) + 1)]
    parts = [range(max(1, first), last) for first, last in pairwise(cuts)]
    options = [(part, slots.find("organize-discourse", part), slots.find("establish-claim", part)) for part in parts]
    # The parts with the clearest shifts of topic get the questions that organize. The other role stands in.
    options.sort(key=lambda item: -max((slot.score for slot in item[1]), default=-9))
    for turn, (part, shifts, claims) in enumerate(options):
        organizes = turn < middle.count("organize-discourse")
        own, other = (shifts, claims) if organizes else (claims, shifts)
        found.append(Stretch(IN_THE_MIDDLE[not organizes], part, [*own[:2], *other[:2], *own[2:], *other[2:]]))
    return sorted(
        found, key=lambda item: (item.role == "provoke-thought", item.role in IN_THE_MIDDLE, item.places.start)
    )
