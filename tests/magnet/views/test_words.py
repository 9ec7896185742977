import re

from escuadra_io.legacy import WORDS as SHARED
from escuadra_io.words import LANGUAGES
from magnet.views.words import WORDS
from tests.support import ROOT

KIND = r"""(?:Problem\(|PolygonError\(|kind = )"(\w+)"(?: if .+? else "(\w+)")?"""


def test_every_error_kind_has_words_in_each_language():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "magnet").rglob("*.py"))
    kinds = {kind for found in re.findall(KIND, source) for kind in found if kind}
    assert {"bad_vertex", "stray_hole", "few_vertices", "syntax"} <= kinds
    for kind in kinds:
        assert set({**SHARED, **WORDS}[kind]) == set(LANGUAGES)
