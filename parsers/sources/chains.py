"""Picks, from numbers met in order, those that count up: a file's own pages or paragraphs, not the ones it cites."""

from collections.abc import Sequence

_LOOK_BACK = 40


def counting(values: Sequence[int], weights: Sequence[float] | None = None) -> list[int]:
    """The indexes of the best rising run. A step of one is free, and a jump costs about what one member is worth."""
    best: list[tuple[float, int]] = []
    for at, value in enumerate(values):
        weight = weights[at] if weights else 1
        score, parent = weight, -1
        for before in range(max(0, at - _LOOK_BACK), at):
            step = value - values[before]
            cost = 0 if step == 1 else 0.5 if step <= 4 else 0.9 if step <= 40 else 2.5
            if step > 0 and best[before][0] + weight - cost >= score:
                score, parent = best[before][0] + weight - cost, before
        best.append((score, parent))
    chain = [max(range(len(best)), key=lambda at: best[at][0])] if best else []
    while chain and best[chain[-1]][1] >= 0:
        chain.append(best[chain[-1]][1])
    return chain[::-1]
