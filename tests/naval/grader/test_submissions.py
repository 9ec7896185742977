"""Hand-ins as they arrive: whose files are whose, and which of them are the program."""

import io
import stat
import zipfile
from pathlib import Path

import pytest

from naval.grader.sources import sources_of
from naval.grader.submissions import find_submissions
from tests.naval.grader.support import graded, naval_grade
from tests.support import shared

MAIN = "batalla_naval.c"
C = b"int main(void) { return }"  # it does not compile, so its grade costs little
SOURCES = {MAIN: C, "mi mapa.c": b"b", "lib/mapa.h": b"c"}
LITTER = dict.fromkeys(["oponente.c", "oponente.o", "._x.c", ".git/x.c", "notas.pdf"], b"")


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def folder(name, files):
    for path, content in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_bytes(content)
    return name


def archive(name, files):
    Path(f"{name}.zip").write_bytes(zipped(files))
    return f"{name}.zip"


def under(inner, files):
    return {inner + name: content for name, content in files.items()}


def unflagged(name):
    """A zip as Linux and macOS make it, with a name in UTF-8 and no flag that says so."""
    blank = "x" * len(name.encode())
    return zipped({MAIN: C, blank: b"h"}).replace(blank.encode(), name.encode())


def nested(depth):
    return zipped({"tp.zip": nested(depth - 1)} if depth > 1 else {MAIN: C})


ZIP = zipped({MAIN: C})
LINK = zipfile.ZipInfo("otro.c")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16
MODULES = {
    MAIN: C,
    "mapa.c": b"/* Lo llama\n main() */",
    "flota.c": b"// int main(void) {}",
    "error.c": b'char *donde = "en main()";',
}
# What a folder holds: the sources that are then compiled, and the advice on how they came.
GRADED = [
    (SOURCES | LITTER | {f"__MACOSX/{MAIN}": b""}, SOURCES, ""),
    (under("a/TP 2/", SOURCES | LITTER), SOURCES, "inner"),
    ({"tp.zip": zipped(SOURCES | LITTER), "._tp.zip": b""}, SOURCES, ""),
    ({"tp.zip": zipped(under("TP 2/", SOURCES) | {f"__MACOSX/{MAIN}": b""})}, SOURCES, "inner"),
    (MODULES, MODULES, ""),
    ({"tp.zip": zipped({f"tp\\{MAIN}": C})}, {MAIN: C}, "inner"),
    ({"tp.zip": zipped({MAIN: b"older"}), MAIN: C}, {MAIN: C}, "other"),
    ({f"src/{MAIN}": C, "tests/test.c": C}, {MAIN: C}, "inner"),
    ({"tp.zip": ZIP, "oponente.h": b""}, {MAIN: C}, "beside"),
    ({"tp.zip": ZIP, "informe.zip": zipped({"informe.pdf": b""})}, {MAIN: C}, "beside"),
    ({"batalla_naval.zip": ZIP, "batalla_naval": b"\x7fELF"}, {MAIN: C}, "beside"),
    ({"tp.zip": zipped({MAIN: b"older"}), "tp (1).zip": ZIP}, {MAIN: C}, "copy"),
    ({MAIN: C, "IMG_20260611_201503_1.jpg": b"", "Ana - informe.pdf": b""}, {MAIN: C}, ""),
    ({"tp.zip": nested(4)}, {MAIN: C}, "inner"),
    ({"tp.zip": zipped({MAIN: C, "video.mp4": bytes(21_000_000)})}, {MAIN: C}, ""),
    ({"BATALLA_NAVAL.C": C}, {"BATALLA_NAVAL.c": C}, "name"),
    ({"tp.zip": unflagged("diseño.h")}, {MAIN: C, "diseño.h": b"h"}, ""),
    ({"tp.zip": unflagged("disen\u0303o.h")}, {MAIN: C, "diseño.h": b"h"}, ""),
    ({"tp.zip": zipped({MAIN: C, LINK: b"../x.c"})}, {MAIN: C}, "link"),
]
# What a folder holds, and what is said to have been found.
NOT_GRADED = [
    ({"tp.zip": ZIP, "tp final.zip": ZIP}, "'tp final.zip', 'tp.zip'"),
    ({"ana.zip": ZIP, "luis.rar": b""}, "'ana.zip', 'luis.rar'"),
    ({MAIN: C, "luis.c": C}, "'batalla_naval.c', 'luis.c'"),
    ({"tp.rar": b""}, "'tp.rar' is in a form that is not read"),
    ({f"{MAIN}.txt": C}, "'batalla_naval.c.txt' is in a form that is not read"),
    ({"tp.zip": zipped({MAIN: C}, zipfile.ZIP_BZIP2)}, "unusual compression"),
    ({"tp.zip": b"Rar!"}, "'tp.zip' is damaged"),
    ({"oponente.c": b"", "informe.pdf": b""}, "'informe.pdf'"),
    ({"tp.zip": zipped({"x.c": bytes(20_000_001)})}, "over the limit of 20 MB"),
    ({"tp.zip": nested(5)}, "is inside 4 other zips"),
    ({"tp.zip": zipped(dict.fromkeys(map(str, range(10_001)), b""))}, "over 10,000 files"),
    *(
        ({"tp.zip": zipped({name: C})}, "climbs out")
        for name in ("../x.c", "a\\..\\..\\x.txt", "/x.c", "C:/x.c")
    ),
]


def test_the_program_is_found_however_it_came(no_checker):
    names = [folder(f"tp{number}", files) for number, (files, *_) in enumerate(GRADED)]
    for grade, (_, sources, advice) in zip(graded(*names, "--keep", "kept"), GRADED, strict=True):
        kept = Path("kept", grade.name, "source")
        compiled = {str(path.relative_to(kept)) for path in kept.rglob("*.c")}
        assert compiled == {name for name in sources if name.endswith(".c")}, grade.name
        assert {name: (kept / name).read_bytes() for name in sources} == sources
        assert grade.advice == [f"submission_{kind}" for kind in advice.split()], grade.name


def test_what_cannot_be_graded_is_named_and_is_no_failure_to_compile(no_checker):
    names = [folder(f"tp{number}", files) for number, (files, _) in enumerate(NOT_GRADED)]
    for grade, (_, found) in zip(graded(*names), NOT_GRADED, strict=True):
        assert (grade.failed, len(grade.skipped)) == ([], 32)
        assert grade.cause.startswith("not graded: ")
        assert found in grade.cause


def test_a_class_over_the_limit_is_refused_unread(no_checker):
    with Path("curso.zip").open("wb") as file:
        file.truncate(1_000_000_001)
    (grade,) = graded("curso.zip")
    assert "over the limit of 1000 MB" in grade.cause.replace(",", "")


MOODLE = "{}_assignsubmission_file"
ATTEMPT = "TP_2_{}_attempt_2026-06-{}-20-15-03"
OLD = zipped({"viejo.c": C})
CLASSES = {
    "folders at any depth": (
        {f"ana/{MAIN}": C, "luis/tp/tp2.c": C, "sol/informe.pdf": b"", "enunciado.pdf": b""},
        {"ana": [MAIN], "luis": ["tp2.c"], "sol": None},
    ),
    "a folder and a zip": (
        {f"ana/{MAIN}": C, "luis.zip": ZIP},
        {"ana": [MAIN], "luis.zip": [MAIN]},
    ),
    "zips, one of them unzipped": (
        {"ana.zip": ZIP, f"ana/{MAIN}": C, "luis.zip": ZIP, "sol.rar": b""},
        {"ana": [MAIN], "luis.zip": [MAIN], "sol.rar": None},
    ),
    "loose programs": (
        {"ana.c": b'#include "mapa.h"\n' + C, "mapa.c": b"", "mapa.h": b"", "luis.c": C},
        {"ana.c": ["ana.c", "mapa.c", "mapa.h"], "luis.c": ["luis.c"]},
    ),
    "Moodle, in folders": (
        {
            f"{MOODLE.format('Ana Pérez_101')}/tp.zip": ZIP,
            "Ana Pérez_101_assignsubmission_onlinetext/onlinetext.html": b"",
            f"{MOODLE.format('Luis_7')}_/{MAIN}": C,
            f"{MOODLE.format('Luis_8')}/a.zip": ZIP,
            f"{MOODLE.format('Luis_8')}/b.zip": ZIP,
        },
        {"Ana Pérez": [MAIN], "Luis (7)": [MAIN], "Luis (8)": None},
    ),
    "Moodle, flat": (
        under(f"{MOODLE.format('Ana_1')}_", {MAIN: C, "a.h": b""})
        | {f"{MOODLE.format('Sol_2')}_tp.zip": ZIP},
        {"Ana": ["a.h", MAIN], "Sol": [MAIN]},
    ),
    "Classroom, name first": (
        under("TP2/", {f"Ana P. - {MAIN}": C, "Ana P. - a.h": b"", "Sol - tp.zip": ZIP}),
        {"Ana P.": ["a.h", MAIN], "Sol": [MAIN]},
    ),
    "Classroom, name last": (
        under("TP2/", {"tp2 - Ana.zip": ZIP, "batalla_naval - Sol.c": C}),
        {"Ana": [MAIN], "Sol": [MAIN]},
    ),
    "Classroom, name last, after any file name": (
        {"magios - Ana.c": C, "magios - Sol.c": C, "juego - Luis.zip": ZIP},
        {"Ana": ["magios.c"], "Luis": [MAIN], "Sol": ["magios.c"]},
    ),
    "Classroom, no names": (
        under("TP2/", {MAIN: C, "batalla_naval(1).c": C}),
        {"batalla_naval(1).c": [MAIN], MAIN: [MAIN]},
    ),
    "Classroom, names on both sides": (
        {"TP2 - Ana Paz.c": C, "TP2 - Luis.c": C, "Sol Batalla - tp.c": C, "eva - tp.c": C}
        | {"eva - Mapa.h": b"", "Juan Gil - informe.pdf": b""},
        {"Ana Paz": ["TP2.c"], "Luis": ["TP2.c"], "Sol Batalla": ["tp.c"]}
        | {"eva": ["Mapa.h", "tp.c"], "Juan Gil": None},
    ),
    "Classroom, later copies": (
        {"Ana - juego.zip": OLD, "Ana - juego(1).zip": ZIP}
        | {"TP2 - Sol(2).zip": OLD, "TP2 - Sol(10).zip": ZIP},
        {"Ana": [MAIN], "Sol": [MAIN]},
    ),
    "zips, with a later copy": (
        {"ana.zip": OLD, "ana(1).zip": ZIP, "luis.zip": ZIP, "sol.zip": ZIP},
        {"ana.zip": [MAIN], "luis.zip": [MAIN], "sol.zip": [MAIN]},
    ),
    "Moodle, with what does not match its pattern": (
        under("TP2/", {f"{MOODLE.format('Ana_1')}/{MAIN}": C, f"entrega tarde/{MAIN}": C})
        | under("TP2/", {f"{MOODLE.format('Grupo por defecto')}/{MAIN}": C, "sol.zip": ZIP}),
        {"Ana": [MAIN], "Grupo por defecto": [MAIN], "entrega tarde": [MAIN], "sol.zip": [MAIN]},
    ),
    "Moodle, a download for each group": (
        {"a.zip": zipped({f"{MOODLE.format('Ana_1')}/{MAIN}": C, f"tarde/{MAIN}": C})}
        | {"b.zip": zipped({f"{MOODLE.format('Sol_2')}/{MAIN}": C, f"tarde/{MAIN}": C})},
        {"Ana": [MAIN], "Sol": [MAIN], "a.zip/tarde": [MAIN], "b.zip/tarde": [MAIN]},
    ),
    "Blackboard": (
        under(ATTEMPT.format("ana_paz", 11), {".txt": b"", f"_{MAIN}": C, "_a.c": b"", "_a.h": b""})
        | under(ATTEMPT.format("luis_paz", 11), {".txt": b"", "_informe.pdf": b""})
        | under(ATTEMPT.format("sol", 10), {"_viejo.c": C, "_a.c": b""})
        | under(ATTEMPT.format("sol", 11), {"_tp.zip": ZIP}),
        {"ana_paz": ["a.c", "a.h", MAIN], "luis_paz": None, "sol": [MAIN]},
    ),
    "Canvas": (
        {"pazana_101_5501_batalla_naval-1.c": C, "pazana_101_5502_a-1.h": b""}
        | {"gilsol_LATE_102_5503_tp.zip": ZIP, "gilsol_103_5504_informe.pdf": b""},
        {"pazana": ["a.h", MAIN], "gilsol (102)": [MAIN], "gilsol (103)": None},
    ),
}


def students(*paths):
    return {
        each.name: sources_of(each.files).map(lambda found: sorted(found.files)).value_or(None)
        for each in find_submissions(paths, single=False).submissions
    }


@pytest.mark.parametrize("pack", [folder, archive])
@pytest.mark.parametrize("shape", CLASSES)
def test_a_class_is_each_of_its_students_by_name(shape, pack):
    files, expected = CLASSES[shape]
    assert students(pack("curso", files)) == expected


@pytest.mark.parametrize(
    "shape",
    [
        "Moodle, in folders",
        "Moodle, flat",
        "Blackboard",
        "Canvas",
        "Classroom, names on both sides",
    ],
)
def test_a_platforms_names_are_read_when_the_shell_lists_them_too(shape):
    files, expected = CLASSES[shape]
    assert students(*map(str, Path(folder("curso", files)).iterdir())) == expected


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("moodle_leftovers.zip", [1, 1, 1, 1]),
        ("classroom_names.zip", [1, 1, 1, 1]),
        ("prefixed_class.zip", [3, 1, 0]),
        ("zip_beside_binary", [1]),
    ],
)
def test_each_student_of_the_sample_classes_has_a_row_with_all_the_sources(name, sources):
    found = students(str(shared(f"faults/classes/{name}")))
    assert [len(files or ()) for files in found.values()] == sources


def test_a_student_with_an_empty_folder_is_listed():
    Path(folder("curso", {f"ana/{MAIN}": C, "luis.zip": ZIP}), "sol").mkdir()
    assert students("curso")["sol"] is None
    assert (
        students(archive("curso", {f"ana/{MAIN}": C, "luis.zip": ZIP, "sol/": b""}))["sol"] is None
    )


@pytest.mark.parametrize("shape", CLASSES)
def test_every_file_of_a_class_is_in_a_row_or_listed(shape):
    """Each file is known by its size. A receipt is in its student's row, though it is not read."""
    files = CLASSES[shape][0] | {"notas.ods": b""}
    files = {name: data + b" " * 1000 * n for n, (name, data) in enumerate(files.items())}
    found = find_submissions([folder("curso", files)], single=False)
    sizes = {file.size for each in found.submissions for file in each.files.values()}
    left = [name for name, data in files.items() if len(data) not in sizes]
    receipts = ("03.txt", "onlinetext.html", "a.zip", "b.zip")
    assert found.unused == sorted(f"curso/{name}" for name in left if not name.endswith(receipts))


def test_what_was_not_used_is_listed_even_beside_json(no_checker):
    folder("curso", {f"ana/{MAIN}": C, f"luis/{MAIN}": C, "sol.pdf": b""})
    assert naval_grade("curso").stdout.endswith(":\n  curso/sol.pdf\n")
    assert naval_grade("curso", "--json").stderr.endswith(":\n  curso/sol.pdf\n")


def test_one_damaged_file_does_not_hide_the_class():
    data = zipped({f"ana/{MAIN}": C, "luis/tp.c": C + b"//roto"}, zipfile.ZIP_STORED)
    Path("curso.zip").write_bytes(data.replace(b"roto", b"otro"))
    assert students("curso.zip") == {"ana": [MAIN], "luis": None}


def test_names_zipped_by_spanish_windows_keep_their_accents():
    data = zipped({f"#ngel/{MAIN}": C, f"#scar/{MAIN}": C, f"Íñigo/{MAIN}": C})
    data = data.replace(b"#ngel", "Ángel".encode("cp850")).replace(
        b"#scar", "Óscar".encode("cp850")
    )
    Path("curso.zip").write_bytes(data)
    assert students("curso.zip").keys() == {"Ángel", "Óscar", "Íñigo"}


def test_with_single_a_class_is_refused(no_checker):
    (grade,) = graded(folder("tp", {f"v1/{MAIN}": C, f"v2/{MAIN}": C}), "--single")
    assert "more than one candidate: 'v1', 'v2'" in grade.cause


def test_a_path_that_does_not_exist_is_an_error_of_one_line():
    done = naval_grade(folder("tp", SOURCES), "nadie.zip")
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr == "Error: nadie.zip: el archivo no existe; revisa el nombre y la carpeta\n"


def test_a_zip_damaged_at_any_byte_gives_sources_or_a_reason():
    found = set()
    for place in range(len(ZIP)):
        for byte in b"\x00", b"\x01", b"\xff":
            Path("tp.zip").write_bytes(ZIP[:place] + byte + ZIP[place + 1 :])
            found.add(str(students("tp.zip")["tp.zip"]))
    assert {"None", str([MAIN])} <= found


def test_a_link_in_a_folder_is_followed_only_within_it():
    folder(".", {f"tp/{MAIN}": C, "ajeno.c": b"someone else's"})
    links = {"fuera.c": "../ajeno.c", "arriba": "..", "bucle.c": "bucle.c", "d.h": MAIN}
    for name, target in links.items():
        Path("tp", name).symlink_to(target)
    assert students("tp") == {"tp": [MAIN, "d.h"]}
