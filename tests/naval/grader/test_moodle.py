"""Marks and pages go back to Moodle."""

import zipfile
from pathlib import Path

import pytest

from naval.grader.checks import CHECKS
from tests.naval.grader.support import handed_in, mistaken, naval_grade

pytestmark = pytest.mark.usefixtures("no_checker", "no_causes")
FOLDERS = [
    "Ana Pérez_101_assignsubmission_file",
    "Luis_102_assignsubmission_file_",
    "Sol_1_assignsubmission_file",
    "entrega tarde",
]
SPANISH = (
    '\ufeffIdentificador,"Nombre completo",Calificación,"Calificación máxima","Texto en línea"\n'
    'Participante101,"Ana Pérez",{},"10,00","dijo ""hola"",\r\ny se fue"\n'
    'Participante102,Luis,{},"10,00",=1+1\n'
    'Participante1,Sol,,"10,00",\n'
    'Participante104,Eva,,"10,00",\n'
)
ENGLISH = (
    '"Maximum grade",Identifier,"Grade can be changed",Grade\r\n'
    '100.00,"Participant 101",Yes,{}\r\n'
    '100.00,"Participant 102",Yes,{}'
)
RESAVED = "TP 2\n\nIDENTIFICADOR;Calificacion;Calificación máxima\nParticipante101;{};10,0\n;;\n"


@pytest.fixture(autouse=True)
def course(monkeypatch):
    """On three checks: Ana passes two of them, Luis none, and Sol sent no C."""
    wanted = [check for check in CHECKS if check.name in ("ends", "few_arguments", "leaks")]
    monkeypatch.setattr("naval.grader.grading.CHECKS", wanted)
    monkeypatch.setattr("naval.grader.grading.ADVICE", [])
    ana, luis, sol, late = (Path("curso", name) for name in FOLDERS)
    handed_in(ana, mistaken("it waits for a key"))
    handed_in(luis, "no compila")
    handed_in(late, "no compila")
    sol.mkdir()


def filled(data, *paths):
    Path("in.csv").write_bytes(data)
    return naval_grade(*paths or ["curso"], "--worksheet", "in.csv", "out.csv", "--lang", "en")


@pytest.mark.parametrize(
    ("sheet", "encoding", "marks"),
    [
        (SPANISH, "utf-8", ['"6,67"', '"0,00"']),
        (ENGLISH, "utf-8", ["66.67", "0.00"]),
        (RESAVED, "cp1252", ["6,67"]),
    ],
    ids=["Spanish", "English", "saved again"],
)
def test_the_worksheet_gets_the_marks_and_nothing_else_changes(sheet, encoding, marks):
    """The check of leaks cannot be made on this machine, so it is not in the total."""
    filled(sheet.format("", "").encode(encoding))
    assert Path("out.csv").read_bytes() == sheet.format(*marks).encode(encoding)


def test_whoever_needs_the_teacher_is_listed():
    handed_in(Path("otra", FOLDERS[0]), "no compila")
    done = filled(SPANISH.format("", 7).encode(), "curso", "otra")
    assert done.stderr.replace("out.csv: ", "").splitlines()[-5:] == [
        "no mark for Ana Pérez (101), who has two submissions",
        "Luis (102) had the mark '7', and now has 0,00",
        "no mark for Sol (1), who was not graded",
        "no mark for Eva (104), who has no submission",
        "entrega tarde has no row in the worksheet; enter that mark by hand",
    ]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "has no column Identifier or Identificador"),
        (b"Identifier,Grade,Scale\n", "has no column Maximum Grade or Calificación máxima"),
        (b"Identifier,Grade can be changed,Maximum Grade\n", "has no column Grade or"),
        (b"Identifier,Grade,Maximum Grade\nAna,,10", "line 2: the identifier 'Ana'"),
        (b"Identifier,Grade,Maximum Grade\nP1,,diez", "line 2: the maximum grade 'diez'"),
        (b"Identifier,Grade,Maximum Grade\nP1,", "line 2: this row has fewer cells"),
        (b"Identifier,Grade,Maximum Grade\nP1,,10,00", "line 2: this row has more cells"),
        (b"PK\3\4\0\0\0\0", "is not text"),
    ],
)
def test_another_file_is_refused_before_any_grading(data, said):
    done = filled(data)
    assert (done.exit_code, done.stdout) == (1, "")
    assert said in done.stderr
    assert not Path("out.csv").exists()


@pytest.mark.parametrize("more", [["in.csv"], ["out.csv", "--csv", "in.csv"]])
def test_the_worksheet_itself_is_never_written_over(more):
    Path("in.csv").write_text(ENGLISH)
    assert "se perdería" in naval_grade("curso", "--worksheet", "in.csv", *more).stderr


def test_a_feedback_zip_has_each_page_in_its_students_folder_and_may_be_made_again():
    naval_grade(Path("curso", FOLDERS[2]), "--feedback", "paginas.zip")
    done = naval_grade("curso", "--feedback", "paginas.zip", "--lang", "en")
    with zipfile.ZipFile("paginas.zip") as pages:
        assert pages.namelist() == [
            f"{FOLDERS[0]}/Ana Pérez.html",
            f"{FOLDERS[1]}/Luis.html",
            f"{FOLDERS[2]}/Sol.html",
            "entrega tarde.html",
        ]
        assert "<h1>Luis</h1>" in pages.read(f"{FOLDERS[1]}/Luis.html").decode()
    assert "entrega tarde has no number from Moodle" in done.stderr
