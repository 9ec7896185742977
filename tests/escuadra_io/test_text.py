import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Failure

import fleet
from escuadra_io.tables.text import decode
from tests.support import shared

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
NAMES = ["TIE™", "Halcón", "Ñu", "5€", "Nº 3", "¡CAÑÓN!", "l\u2019été", "“Río”", "90°", "X"]
ODD_NAMES = ["★", "Звезда", "星", "\u22123", "🚀", "BMW"]


def tables(names):
    row = st.builds("{1}{0}{2}{0}turbo".format, st.sampled_from(";,\t"), names, st.integers(0, 999))
    rows = st.lists(row, min_size=1, max_size=5)
    return st.builds(str.join, st.sampled_from(["\n", "\r\n"]), rows)


@given(tables(st.sampled_from(NAMES + ODD_NAMES)), st.sampled_from([None, *WITH_BOM]))
def test_utf_8_and_anything_with_a_bom_is_always_right(text, marked):
    data = f"\ufeff{text}".encode(marked) if marked else text.encode()
    assert decode(data).unwrap() == text


@given(tables(st.sampled_from(NAMES)))
def test_windows_1252_is_always_right(text):
    assert decode(text.encode("cp1252")).unwrap() == text


@given(
    tables(st.sampled_from(NAMES + ODD_NAMES)) | st.sampled_from(["4,5,T", "4,5", *TEXTS]),
    st.sampled_from(["utf-16-le", "utf-16-be"]),
)
def test_utf_16_with_no_bom_is_read_or_refused(text, encoding):
    read = decode(text.encode(encoding))
    if isinstance(read, Failure):
        assert "save it as UTF-8" in str(read.failure())
    else:
        assert read.unwrap() == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", [*TEXTS, "Año\n1;1;A\n", "5€;1;2;3;turbo\n"])
def test_short_and_accented_text_is_read_without_a_bom(text, encoding):
    assert decode(text.encode(encoding)).unwrap() == text


@pytest.mark.parametrize("name", ["utf8_garbled.csv", "utf8_title.csv"])
def test_a_symbol_near_the_start_garbles_no_name(name):
    ships = fleet.read_fleet(shared(f"faults/{name}")).unwrap()
    assert any("Halcón" in ship.name for ship in ships)


def test_a_short_file_is_not_taken_for_utf_16():
    assert len(fleet.read_fleet(shared("faults/utf8_refused.csv")).unwrap()) == 3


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
    rows = "TIE;200;100;50;turbo\n" * 20_000  # left alone, the library reads only the first 200 kB
    text = f"{rows}Halcón;1;2;3;turbo\n{rows}"
    same = decode(text.encode(encoding)).unwrap() == text  # a diff of the two would take minutes
    assert same


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\0\x06\0",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        "Halcón;1;2;3;turbo".encode("utf-16")[:-1],
    ],
    ids=["xlsx", "xls", "png", "cut short"],
)
def test_what_is_not_text_is_refused_with_how_to_save_it(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    refusal = str(fleet.read_fleet(tmp_path / "file").failure())
    assert refusal == "is not text; save it as UTF-8 text or, if it is a workbook, as CSV"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["BMW Cañón", "MZ Halcón"])
def test_a_name_that_starts_as_a_picture_or_a_program_does_is_text(tmp_path, name, encoding):
    (tmp_path / "file").write_text(f"{name};1;2;3;turbo\n", encoding)
    assert fleet.read_fleet(tmp_path / "file").unwrap()[0].name == name
