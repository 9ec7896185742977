"""What saves and memories share: JSON that names its format and version, with a checksum."""

import json
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem
from escuadra_io.tables.reader import collect
from naval.edge.reading import parse_layout
from naval.layout import Layout

Contents = Mapping[str, object]


class Format(NamedTuple):
    """A kind of stored file. Its failures are not_NAME, damaged_NAME and newer_NAME.

    >>> save = Format("save", newest=2)
    >>> save.opened(save.sealed(1, {"seed": 7}).decode()).unwrap()
    {'format': 'escuadra-naval-save', 'version': 1, 'seed': 7}
    >>> save.opened(save.sealed(3, {}).decode()).failure().kind
    'newer_save'
    """

    name: str
    newest: int

    @property
    def label(self) -> str:
        return f"escuadra-naval-{self.name}"

    def sealed(self, version: int, fields: Contents) -> bytes:
        """The file that holds these fields."""
        contents = {"format": self.label, "version": version, **fields}
        return (json.dumps(contents | {"checksum": checksum(contents)}, indent=1) + "\n").encode()

    def opened(self, text: str) -> Result[Contents, Problem]:
        """The fields of a file, if it is whole and of a version that this release knows."""
        try:
            contents = json.loads(text)
            if not isinstance(contents, dict) or contents.get("format") != self.label:
                return Failure(Problem(f"not_{self.name}"))
            intact = contents.pop("checksum", None) == checksum(contents)
        except (ValueError, RecursionError) as error:
            return self.damaged("JSON", getattr(error, "lineno", None))
        version = contents.get("version")
        if not isinstance(version, int) or version < 1:
            return self.damaged("version")
        if version > self.newest:
            return Failure(Problem(f"newer_{self.name}", details={"version": version}))
        return Success(contents) if intact else self.damaged("checksum")

    def texts(self, contents: Contents, part: str) -> Result[list[str], Problem]:
        """A field that must be a list of strings."""
        found = contents.get(part)
        if isinstance(found, list) and all(isinstance(text, str) for text in found):
            return Success(found)
        return self.damaged(part)

    def layouts(self, contents: Contents, part: str) -> Result[tuple[Layout, ...], Problem]:
        """A field that must be a list of layouts, each as `one_line` writes it."""
        return (
            self.texts(contents, part)
            .bind(lambda lines: collect(parse_layout(line.replace(" ", "\n")) for line in lines))
            .map(tuple)
            .lash(lambda _: self.damaged(part))
        )

    def damaged(self, part: str, line: int | None = None) -> Failure[Problem]:
        return Failure(Problem(f"damaged_{self.name}", line, {"part": part}))


def one_line(layout: Layout) -> str:
    """Its ships file, with a space between ships."""
    return str(layout).replace("\n", " ")


def checksum(contents: Contents) -> int:
    """Of a file's other fields, in any order.

    >>> checksum({"level": "easy", "seed": 1}) == checksum({"seed": 1, "level": "easy"})
    True
    """
    return zlib.crc32(json.dumps(contents, sort_keys=True).encode())
