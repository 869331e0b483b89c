"""An inverted index that picks, from a whole bank, the few questions worth comparing with a new one."""

import math
from array import array
from collections.abc import Sequence

LEAST_COSINE = 0.42
MOST_CANDIDATES = 48
_BULK = 2000  # entries from which sorting them all at once is quicker than adding each
_TERM, _TERM_BYTES = "<u4", 4


def pack(terms: Sequence[int]) -> bytes:
    import numpy as np  # not at the top: every process of the server loads this module, and few use it

    return np.array(terms, dtype=_TERM).tobytes()


class TermIndex:
    """Scores by the cosine of two sets of terms, each term weighted by how rare it is. Not thread-safe."""

    def __init__(self) -> None:
        self._postings: dict[int, array[int]] = {}
        self._keys: list[int] = []
        self._packed: list[bytes] = []
        self._norms = array("f")
        self._weighed_at = 0  # the size at which all norms were last worked out

    def __len__(self) -> int:
        return len(self._keys)

    def extend(self, entries: Sequence[tuple[int, bytes]]) -> None:
        """Adds keys with their packed terms. A key may come again with other terms."""
        import numpy as np

        start = len(self)
        self._keys += [key for key, _ in entries]
        self._packed += [packed for _, packed in entries]
        if len(entries) >= _BULK or len(self) > 2 * self._weighed_at:
            self._rebuild()
            return
        for position, (_, packed) in enumerate(entries, start):
            total = 0.0
            for term in np.frombuffer(packed, _TERM).tolist():
                posting = self._postings.setdefault(term, array("i"))
                posting.append(position)
                total += self._weight(len(posting))
            self._norms.append(math.sqrt(total) or 1)

    def _rebuild(self) -> None:
        import numpy as np

        terms = np.frombuffer(b"".join(self._packed), _TERM)
        positions = np.repeat(np.arange(len(self), dtype=np.intc), [len(p) // _TERM_BYTES for p in self._packed])
        order = np.argsort(terms, kind="stable")
        distinct, starts, counts = np.unique(terms[order], return_index=True, return_counts=True)
        positions = positions[order]
        raw, size = positions.tobytes(), positions.itemsize
        spans = zip(distinct.tolist(), starts.tolist(), counts.tolist(), strict=True)
        self._postings = {term: array("i", raw[start * size : (start + count) * size]) for term, start, count in spans}
        weights = np.repeat(np.log1p(len(self) / counts), counts)
        norms = np.sqrt(np.bincount(positions, weights, minlength=len(self)))
        self._norms = array("f", np.maximum(norms, 1e-3).astype(np.float32).tobytes())
        self._weighed_at = len(self)

    def _weight(self, count: int) -> float:
        return math.log1p(len(self) / max(count, 1))

    def nearest(self, terms: Sequence[int]) -> list[int]:
        """Keys, the most alike first and, among equals, the oldest."""
        import numpy as np

        if not self._keys:
            return []
        scores, total = np.zeros(len(self), np.float32), 0.0
        for term in terms:
            posting = self._postings.get(term, ())
            total += (weight := self._weight(len(posting)))
            if posting:
                scores[np.frombuffer(posting, np.intc)] += weight
        near = np.flatnonzero(scores > LEAST_COSINE**2 * total)  # no cosine can pass with less
        cosines = scores[near] / (np.frombuffer(self._norms, np.float32)[near] * math.sqrt(total))
        near, cosines = near[cosines >= LEAST_COSINE], cosines[cosines >= LEAST_COSINE]
        best = near[np.argsort(-cosines, kind="stable")[:MOST_CANDIDATES]]
        return list(dict.fromkeys(self._keys[position] for position in best.tolist()))
