"""The records of a MathType (MTEF 5) or Equation Editor (MTEF 3) object, as a tree."""

import io
from dataclasses import dataclass, field

END, LINE, CHAR, TEMPLATE, PILE, MATRIX, EMBELLISHMENT, RULER, FONT_STYLE, SIZE = range(10)
COLOUR, COLOUR_DEFINITION, FONT_DEFINITION, PREFERENCES, ENCODING = range(15, 20)
FUTURE = 100
OLE_HEADER = 28
MAX_DEPTH = 80


class Unreadable(Exception):
    pass


@dataclass
class Node:
    kind: int
    code: int = 0  # a character's code, a template's selector, a matrix's columns, or which embellishment
    variation: int = 0  # of a template; a character's typeface
    children: list["Node"] = field(default_factory=list)


def read_object(data: bytes) -> tuple[int, list[Node]]:
    """The version and the records of an OLE file."""
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as ole:
            stream = ole.openstream("Equation Native").read()
    except Exception as error:  # a damaged OLE file can raise almost anything
        raise Unreadable from error
    return read_records(stream[OLE_HEADER:])


def read_records(data: bytes) -> tuple[int, list[Node]]:
    reader = _Reader(data)
    return reader.version, reader.records(0)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.stream = io.BytesIO(data)
        self.version = self.take(5)[0]
        if self.version == 5:
            self.name()
            self.byte()
        elif self.version != 3:
            raise Unreadable

    def take(self, count: int) -> bytes:
        if len(data := self.stream.read(count)) < count:
            raise Unreadable
        return data

    def byte(self) -> int:
        return self.take(1)[0]

    def word(self) -> int:
        return int.from_bytes(self.take(2), "little")

    def number(self) -> int:
        return self.word() if (first := self.byte()) == 255 else first

    def name(self) -> None:
        while self.byte():
            pass

    def records(self, depth: int) -> list[Node]:
        if depth > MAX_DEPTH:
            raise Unreadable
        nodes = []
        while (tag := self.byte()) != END:
            kind, options = (tag & 15, tag >> 4) if self.version == 3 else (tag, 0)
            if kind > EMBELLISHMENT:
                self.skip(kind)
                continue
            options = options if self.version == 3 else self.byte()
            if options & 8 and self.take(2) == b"\x80\x80":  # a nudge, short or long
                self.take(4)
            nodes.append(self.record(kind, options, depth + 1))
        return nodes

    def record(self, kind: int, options: int, depth: int) -> Node:
        node = Node(kind)
        if kind == EMBELLISHMENT:
            node.code = self.byte()
            return node
        if kind == CHAR:
            node.variation = self.byte() - 128
            if self.version == 5 and options & 32:  # only a position in some font
                raise Unreadable
            node.code = self.word()
            self.take(0 if self.version == 3 else bool(options & 4) + (2 if options & 16 else 0))
            node.children = self.records(depth) if options & (2 if self.version == 3 else 1) else []
            return node
        if kind == TEMPLATE:
            node.code, node.variation = self.byte(), self.byte()
            if self.version == 5 and node.variation & 128:
                node.variation = node.variation & 127 | self.byte() << 8
            self.byte()
        elif kind == MATRIX:
            rows, node.code = self.take(5)[3:]
            self.take((rows + 4) // 4 + (node.code + 4) // 4)  # two bits for each line between and around them
        else:
            self.take(2 if kind == PILE or options & 4 else 0)
            if options & 2:
                stops = self.byte()
                self.take(3 * (self.byte() if stops == RULER else stops))
        node.children = [] if kind == LINE and options & 1 else self.records(depth)
        return node

    def skip(self, kind: int) -> None:
        """Sizes, fonts and colours say nothing of the meaning."""
        if kind == RULER:
            self.take(3 * self.byte())
        elif kind == FONT_STYLE:
            self.take(2)
            if self.version == 3:
                self.name()
        elif kind == SIZE:
            self.take({101: 2, 100: 3}.get(self.byte(), 1))
        elif kind == COLOUR:
            self.number()
        elif kind == COLOUR_DEFINITION:
            self.take(8 if (options := self.byte()) & 1 else 6)
            if options & 4:
                self.name()
        elif kind in (FONT_DEFINITION, ENCODING):
            self.take(kind == FONT_DEFINITION)
            self.name()
        elif kind == PREFERENCES:
            self.preferences()
        elif kind >= FUTURE:
            self.take(self.number())
        elif kind > ENCODING:
            raise Unreadable

    def preferences(self) -> None:
        self.byte()
        for _ in ("sizes", "spaces"):
            left = self.byte()
            while left > 0:  # each entry is half-bytes, ended by 15
                left -= divmod(self.byte(), 16).count(15)
        for _ in range(self.byte()):
            self.take(bool(self.number()))
