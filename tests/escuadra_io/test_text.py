"""Bytes become text, as the names in a fleet file show."""

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Failure

from fleet import read_fleet
from fleet.edge.cli import fleet
from magnet.edge.cli import magnet
from naval.commands.ships import check
from tests.support import EXAMPLES, shared

pytestmark = pytest.mark.filterwarnings("ignore:.*is not Unicode")
WITH_BOM = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
WITHOUT_BOM = ["utf-8", "utf-16-le", "utf-16-be", "cp1252"]
NAMES = ["TIE™", "Halcón", "Ñu", "5€", "Nº 3", "¡CAÑÓN!", "l\u2019été", "Río “2”", "90°", "X"]
ODD_NAMES = ["★", "Звезда", "星", "\u22123", "🚀", "BMW"]

western_names = st.lists(st.sampled_from(NAMES), min_size=1, max_size=5)
any_names = st.lists(st.sampled_from(NAMES + ODD_NAMES), min_size=1, max_size=5)
separators = st.sampled_from(";,\t")


@pytest.fixture(scope="module")
def names_in(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "fleet.csv"

    def read(data):
        path.write_bytes(data)
        return read_fleet(path).map(lambda ships: [ship.name for ship in ships])

    return read


def table(names, separator=";"):
    return "\r\n".join(separator.join([name, "1", "20", "3", "turbo"]) for name in names)


@pytest.mark.parametrize("encoding", WITH_BOM)
@given(any_names, separators)
def test_a_bom_tells_the_encoding_and_is_dropped(names_in, encoding, names, separator):
    assert names_in(f"\ufeff{table(names, separator)}".encode(encoding)).unwrap() == names


@given(any_names, separators)
def test_utf_8_is_always_right(names_in, names, separator):
    assert names_in(table(names, separator).encode()).unwrap() == names


@given(western_names, separators)
def test_windows_1252_is_always_right(names_in, names, separator):
    assert names_in(table(names, separator).encode("cp1252")).unwrap() == names


@given(any_names, separators, st.sampled_from(["utf-16-le", "utf-16-be"]))
def test_utf_16_with_no_bom_is_read_or_refused(names_in, names, separator, encoding):
    read = names_in(table(names, separator).encode(encoding))
    if isinstance(read, Failure):
        assert "save it as UTF-8" in str(read.failure())
    else:
        assert read.unwrap() == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("title", ["Año", "PRÁCTICA — ¡NAVES!", "# coding: cp1252"])
def test_a_title_does_not_mislead_about_the_encoding(names_in, title, encoding):
    assert names_in(f"{title}\n{table(['Cañón'])}".encode(encoding)).unwrap() == ["Cañón"]


@pytest.mark.parametrize("name", ["utf8_garbled.csv", "utf8_title.csv"])
def test_a_symbol_near_the_start_garbles_no_name(name):
    ships = read_fleet(shared(f"faults/{name}")).unwrap()
    assert any("Halcón" in ship.name for ship in ships)


def test_a_short_file_is_not_taken_for_utf_16():
    assert len(read_fleet(shared("faults/utf8_refused.csv")).unwrap()) == 3


@pytest.mark.parametrize("encoding", WITHOUT_BOM)
def test_one_accent_far_into_a_file_is_read(names_in, encoding):
    names = ["TIE" * 100] * 1000 + ["Halcón"]  # left alone, the library reads only the first 200 kB
    assert names_in(table(names).encode(encoding)).unwrap()[-1] == "Halcón"


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\0\x06\0",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        table(["Halcón"]).encode("utf-16")[:-1],
    ],
    ids=["xlsx", "xls", "png", "cut short"],
)
def test_what_is_not_text_is_refused_with_how_to_save_it(names_in, data):
    refusal = str(names_in(data).failure())
    assert refusal == "is not text; save it as UTF-8 text or, if it is a workbook, as CSV"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["BMW Cañón", "MZ Halcón"])
def test_a_name_that_starts_as_a_picture_or_a_program_does_is_text(names_in, name, encoding):
    assert names_in(table([name]).encode(encoding)).unwrap() == [name]


@pytest.mark.parametrize(
    ("encoding", "shown"), [("mac_roman", "Halc—n"), ("cp850", "Halc¢n"), ("cp1252", "Halcón")]
)
def test_a_file_that_is_not_unicode_gets_one_line_that_shows_a_name(names_in, encoding, shown):
    with pytest.warns(UserWarning, match=f"Windows-1252; if '{shown}' looks wrong.*UTF-8") as said:
        names_in(table(["90°", "Halcón", "Cañón"]).encode(encoding))
    assert len(said) == 1


@pytest.mark.parametrize("name", ["Élite", "Pingüino"])
def test_so_does_one_with_a_byte_that_windows_1252_lacks(names_in, name):
    with pytest.warns(UserWarning, match="looks wrong, save it as UTF-8"):
        assert names_in(table([name, "TIE"]).encode("cp850")).unwrap()[1] == "TIE"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "encoding"), [("TIE", "ascii"), ("Ñu", "utf-8"), ("Ñu", "utf-16")]
)
def test_a_file_in_unicode_gets_no_such_line(names_in, name, encoding):
    assert names_in(table([name]).encode(encoding)).unwrap() == [name]


SHIPS = (EXAMPLES / "barcos.csv").read_text()


@pytest.mark.parametrize(
    ("command", "words", "text", "exit_code"),
    [
        (fleet, "plan - --attacker Vader", "TIE;1;2;3;reparación", 1),
        (magnet, "cases -", "vértice;x;y\nA;0;0\nB;4;0\nC;0;3", 0),
        (check, "-", f"fila;columna;dirección;tamaño\n{SHIPS}", 0),
    ],
)
def test_every_command_says_so_even_if_it_refuses_the_file(command, words, text, exit_code):
    done = CliRunner().invoke(command, f"{words} --lang en", input=text.encode("mac_roman"))
    assert (done.exit_code, done.stderr.count("is not Unicode")) == (exit_code, 1)
