"""The words for naval's error records: those of every file in this folder, one for each subject."""

import pkgutil
from importlib import import_module

from escuadra_io.pure.words import Words

WORDS: Words = {
    kind: templates
    for subject in pkgutil.iter_modules(__path__)
    for kind, templates in import_module(f"{__name__}.{subject.name}").WORDS.items()
}
