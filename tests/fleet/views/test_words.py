import re

from escuadra_io.legacy import WORDS as SHARED
from escuadra_io.words import LANGUAGES
from fleet.views.words import WORDS
from tests.support import ROOT


def test_every_error_kind_has_words_in_each_language():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "fleet").rglob("*.py"))
    assert set(re.findall(r'(?:Problem|FleetError)\(\s*"(\w+)"', source)) - set(SHARED) == set(
        WORDS
    )
    for words in WORDS.values():
        assert set(words) == set(LANGUAGES)
        assert details_in(words["es"]) == details_in(words["en"])


def details_in(template):
    return set(re.findall(r"{(\w+)", template))
