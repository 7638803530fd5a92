"""Finds the notes at the foot of each column, and follows one that runs on to the next."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from parsers.document import Note, finished
from parsers.formats.pdf.sheet import Line
from parsers.layout import scanned_notes

_SEPARATOR = re.compile(r"[—_–-]{4,}")
_NUMBER = re.compile(r"(\d{1,3})(?:(\.)\s+|\s+(?=[^\sa-z]|[a-z]\.)|(?=[A-Z“\"‘\[]))|([*†‡]{1,3})(?![\d*]|\s\*)\s*")
_SLASHED = re.compile(r"_?(\d{1,3})_?/(?=\s|$|[A-Z“\"])")
"""A note's number as a typist sets it: "2/"."""
_SMALLER = 0.94
_GAP = 1.35
"""Spacing, as a multiple of the usual, that sets notes off from the text."""
_GARBLED = re.compile(r"['\"’‘°^]{1,3} (?=[A-Z])")
"""What OCR makes of a note's small raised number."""
_INSERTED = re.compile(r"\d{1,3}\.\d{1,2}[a-z]?(?= [A-Z“\"§])")
"""The number of a note that a looseleaf treatise has put between two others."""


class FootnoteFinder:
    """Reads a document's columns in order. Each note is known by its number's following the last one's."""

    def __init__(self) -> None:
        self._size, self._rough = 0.0, False
        self._open: Note | None = None
        self._ending, self._note_size = "", 0.0
        self._last = 0
        self._marks: list[str] = []

    def turn_to(self, page: Sequence[Sequence[Line]], size: float, *, rough: bool) -> None:
        """Takes up a page's columns. `size` is that of its text, and `rough` says that OCR measured it."""
        self._size, self._rough = size, rough
        raised = [line.text[a:b].strip("[]/") for column in page for line in column for a, b in line.raised if a]
        self._marks = self._marks[-6:] + raised

    def notes(self, lines: Sequence[Line], rules: Sequence[tuple[float, float]]) -> list[Note | None]:
        """Returns, for each line of a column, the note that it belongs to."""
        found: list[Note | None] = [None] * len(lines)
        start = self._start(lines, rules)
        current = self._open
        for at in range(start, len(lines)):
            line = lines[at]
            opens = at == start or finished(lines[at - 1].text) or _SEPARATOR.fullmatch(lines[at - 1].text)
            if at == start and self._rough and finished(self._ending) and _indented(lines, at):
                current = None
            if note := self._begun(line, after_a_stop=bool(opens), in_notes=True):
                current = note
                self._last = int(note.number) if note.number.isdigit() else self._last
            found[at] = current = current or Note("")
        if start < len(lines):
            self._open, self._ending, self._note_size = current, lines[-1].text, lines[-1].size
        elif len(lines) > 8:
            self._open = None
        return found

    def _begun(self, line: Line, *, after_a_stop: bool, in_notes: bool) -> Note | None:
        """Returns the note that a line begins, if its number is raised, is marked above, or follows the last."""
        if after_a_stop and (inserted := _INSERTED.match(line.text)) and inserted[0].startswith(f"{self._last}."):
            return Note(inserted[0], inserted.end())
        if line.raised and line.raised[0].start == 0 and (len(line.text) > line.raised[0].end or self._small(line)):
            label = line.raised[0].end + line.text.startswith("/", line.raised[0].end)
            number = line.text[:label].rstrip("/")
            if in_notes or self._rough or number in self._marks or number == str(self._last + 1):
                return Note(number.strip("[]"), label)
        if (slashed := _SLASHED.match(line.text)) and (after_a_stop or int(slashed[1]) == self._last + 1):
            return Note(slashed[1], slashed.end())
        if in_notes and self._rough and after_a_stop and _GARBLED.match(line.text):
            return Note("")
        found = _NUMBER.match(line.text) if after_a_stop or self._rough else None
        if not found:
            return None
        if found[3]:
            return Note(found[3], found.end(3)) if after_a_stop and len(line.text) > 12 else None
        value = int(found[1])
        follows = value == self._last + 1 or (self._rough and (value == 1 or 0 < value - self._last <= 3))
        marked = found[1] in self._marks and (value > self._last or value == 1)
        if marked or (follows and (not found[2] or (in_notes and self._last > 0))):
            return Note(found[1], found.end(2 if found[2] else 1))
        return None

    def _small(self, line: Line) -> bool:
        """Returns whether a line's type is smaller than the text's."""
        return line.size < _SMALLER * self._size

    def _start(self, lines: Sequence[Line], rules: Sequence[tuple[float, float]]) -> int:
        """Returns the index at which the notes begin."""
        count = len(lines)
        if count < 2:
            return count
        for at in range(1, count - 1):
            if len(lines[at].text) < 45 and _SEPARATOR.fullmatch(lines[at].text):
                below = lines[at + 1 :]
                smaller = all(map(self._small, below))
                if smaller or self._begun(below[0], after_a_stop=False, in_notes=False):
                    return at
        if (start := self._under_a_rule(lines, rules)) is not None:
            return start
        if self._rough and (start := scanned_notes.start(lines, self._size, self._numbered)) is not None:
            return start
        small = count
        while small and self._small(lines[small - 1]):
            small -= 1
        # Above the small type, a note begins with a raised mark, a figure or an underscore, and never with a letter.
        possible = (at for at in range(1, count) if at >= small or lines[at].raised or not lines[at].text[0].isalpha())
        first = next((at for at in possible if self._opens_notes(lines, at, small)), count)
        return self._continued(lines, rules, small, first) if self._open else first

    def _under_a_rule(self, lines: Sequence[Line], rules: Sequence[tuple[float, float]]) -> int | None:
        """Returns where a note begins that has the size of the text, and so is known by the rule above it."""
        ruled = (at for at in range(2, len(lines)) if _ruled_off(lines, at, rules)) if rules else ()
        return next((at for at in ruled if self._numbered(lines[at])), None)

    def _numbered(self, line: Line) -> bool:
        """Returns whether a line can begin the next note."""
        return bool(self._begun(line, after_a_stop=True, in_notes=False))

    def _opens_notes(self, lines: Sequence[Line], at: int, small: int) -> bool:
        """Returns whether a column's first new note begins at a line. Its small type begins at `small`."""
        line = lines[at]
        if at < small and not (line.raised and line.raised[0].start == 0):
            return (line.text[0].isdigit() and self._typed_note(lines, at)) or _slashed_note(lines, at)
        apart = at == small or _step(lines, at) > _GAP * line.size * 1.15
        note = self._begun(line, after_a_stop=apart or finished(lines[at - 1].text), in_notes=False)
        if not note or at >= small:
            return bool(note and (small or apart))
        # Notes as large as the text are known by a raised number that the text above has too.
        return any(above.text[a:b].rstrip("/") == note.number for above in lines[:at] for a, b in above.raised if a)

    def _typed_note(self, lines: Sequence[Line], at: int) -> bool:
        """Returns whether a line begins with the next number, which the text above has fused to a stop."""
        number = self._last + 1
        begins = _step(lines, at) > _GAP * 1.15 * lines[at].size and re.match(rf"{number}\s*[A-Z“\"]", lines[at].text)
        return bool(begins) and any(
            re.search(rf"[a-z)][.,;:][”’\"]*{number}(?:\s|$)", each.text) for each in lines[:at]
        )

    def _continued(self, lines: Sequence[Line], rules: Sequence[tuple[float, float]], small: int, first: int) -> int:
        """Returns where the rest of the last column's note begins, above any new one."""
        margin = min(line.left for line in lines)
        alike = first
        while alike > 1 and abs(lines[alike - 1].size - self._note_size) < (0.2 if self._rough else 0.04) * self._size:
            alike -= 1
        for at in range(first - 1, max(0, alike - 1), -1):
            if _ruled_off(lines, at, rules):
                return at
        cut_short = not finished(self._ending)
        if 0 < small < first:
            indented = min(line.left for line in lines[small:first]) > margin + 0.6 * self._size
            if cut_short or (alike <= small and (self._rough or not indented)):
                return small
        if cut_short and (small == 0 or self._note_size >= _SMALLER * self._size) and first > 3:
            usual = median(below.bottom - above.bottom for above, below in pairwise(lines))
            apart = [at for at in range(max(1, alike), first) if _step(lines, at) > _GAP * usual]
            resumed = [at for at in apart if lines[at].left < margin + 3 or small == 0]
            return resumed[-1] if resumed else first
        return first


def is_separator(text: str) -> bool:
    """Returns whether a line is a typed rule."""
    return bool(_SEPARATOR.fullmatch(text))


def _slashed_note(lines: Sequence[Line], at: int) -> bool:
    """Returns whether a line that is set apart begins with "2/", which the text above has as a mark."""
    label = _SLASHED.match(lines[at].text) if "/" in lines[at].text[:6] else None
    if not label or _step(lines, at) <= _GAP * 1.15 * lines[at].size:
        return False
    return any(re.search(rf"[^\d/]{label[1]}_?/(?!\w)", each.text) for each in lines[:at])


def _ruled_off(lines: Sequence[Line], at: int, rules: Sequence[tuple[float, float]]) -> bool:
    """Returns whether a rule runs from the margin through the white above a line. An underline is too close."""
    between = [left for left, height in rules if lines[at - 1].bottom + 2 < height < lines[at].top + 1]
    return any(abs(left - min(line.left for line in lines)) < 6 for left in between)


def _step(lines: Sequence[Line], at: int) -> float:
    """Returns how far a line stands below the one before it."""
    return lines[at].bottom - lines[at - 1].bottom


def _indented(lines: Sequence[Line], at: int) -> bool:
    """Returns whether a line is set in from those around it."""
    return lines[at].left > min(line.left for line in lines[max(0, at - 4) : at + 4]) + 0.5 * lines[at].size
