"""What is missing from a corpus. Repeated ids and empty texts are refused by the readers."""

from collections import Counter
from collections.abc import Sequence

from rpm2.records import TopicSet


def missing_parts(sets: Sequence[TopicSet]) -> list[str]:
    """One line for each set that lacks what most of the others have."""
    problems = []
    have = {(s.topic, s.split) for s in sets}
    splits = {s.split for s in sets if s.split}
    for topic in dict.fromkeys(s.topic for s in sets):
        problems += [
            f"{topic} has no {split} set" for split in sorted(splits) if (topic, split) not in have
        ]
    for part in ("documents", "references"):
        counts = {s.id: len(getattr(s, part)) for s in sets}
        usual, times = Counter(counts.values()).most_common(1)[0] if sets else (0, 0)
        for id, count in counts.items():
            if count == 0 and any(counts.values()):
                problems.append(f"{id} has no {part}")
            elif count < usual and 4 * times >= 3 * len(sets):
                problems.append(f"{id} has {count} {part}, where most sets have {usual}")
    return problems
