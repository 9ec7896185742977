"""The words for naval's error records: those of every file in this folder, one for each subject."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from escuadra_io.legacy import Words


class _OnDemand(Mapping[str, Mapping[str, str]]):
    """The files are read at the first error, so that a game's first prompt waits for none."""

    def __getitem__(self, kind: str) -> Mapping[str, str]:
        return _gathered()[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(_gathered())

    def __len__(self) -> int:
        return len(_gathered())


WORDS: Words = _OnDemand()


@cache
def _gathered() -> Words:
    import pkgutil

    return {
        kind: templates
        for subject in pkgutil.iter_modules(__path__)
        for kind, templates in import_module(f"{__name__}.{subject.name}").WORDS.items()
    }
