import pytest

from escuadra_io.tables.text import decode

WITH_BOM = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
WITHOUT_BOM = ["utf-8", "utf-16-le", "utf-16-be", "cp1252"]
HEADER = "nombre;durabilidad;escudo;ataque;poder\n"
TEXTS = [
    "",
    "1;1;A\n",
    "0 0\n4 0\n0 3",
    "[[0,0],[4,0],[0,3]]",
    "Año\n1;1;A\n2;2;T\n3;3;A\n",
    "Ñu;1;2;3;turbo",
    "Halcón;100;200;30;reparación\r\n",
    "PRÁCTICA Nº 3 — ¡BARCOS!\n1;1;E;5\n",
    "# coding: cp1252\nCañón;1;2;3;turbo\n",
]


@pytest.mark.parametrize("encoding", WITHOUT_BOM)
@pytest.mark.parametrize("text", TEXTS)
def test_short_and_accented_text_is_read_without_a_bom(text, encoding):
    assert decode(text.encode(encoding)).unwrap() == text


@pytest.mark.xfail(reason="the library's guess fails on these; docs/formats.md states the limit")
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Año\n1;1;A\n", "cp1252"), ("5€;1;2;3;turbo\n", "utf-8"), ("4,5,T", "utf-16-le")],
)
def test_a_tiny_file_or_an_early_symbol_is_read_without_a_bom(text, encoding):
    assert decode(text.encode(encoding)).unwrap() == text


@pytest.mark.parametrize("encoding", WITH_BOM)
@pytest.mark.parametrize("text", [*TEXTS, "★;1;2;3;turbo", "5€;1;2;3;turbo"])
def test_a_bom_tells_the_encoding_and_is_dropped(text, encoding):
    assert decode(f"\ufeff{text}".encode(encoding)).unwrap() == text


@pytest.mark.parametrize("name", ["★", "5€", "Añejo™", "Звезда", "星", "ÁÉÍÓÚ"])
def test_an_odd_name_under_a_header_stays_utf_8(name):
    text = f"{HEADER}{name};1;2;3;turbo\n"
    assert decode(text.encode()).unwrap() == text


@pytest.mark.parametrize("encoding", WITHOUT_BOM)
def test_one_accent_far_past_the_sample_is_read(encoding):
    rows = "TIE;200;100;50;turbo\n" * 250_000  # the library treats 10 MB and more apart
    text = f"{rows}Halcón;1;2;3;turbo\n{rows}"
    same = decode(text.encode(encoding)).unwrap() == text  # a diff of the two would take minutes
    assert same


def test_the_end_mark_of_dos_is_dropped():
    assert decode(b"1;1;A\r\n2;2;T\r\n\x1a").unwrap() == "1;1;A\r\n2;2;T\r\n"
