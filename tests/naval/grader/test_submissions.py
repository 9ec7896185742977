"""Folders, zips and single files give the same sources, and lead nowhere outside."""

import stat
import zipfile

import pytest

from naval.grader.submissions import read_submission
from tests.support import posix_only

SOURCES = {"batalla_naval.c": b"a", "mi mapa.c": b"b", "lib/mapa.h": b"c"}


def zipped(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path / "tp.zip", "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path / "tp.zip"


def unpacked(path, files):
    for name, content in files.items():
        (path / "tp" / name).parent.mkdir(parents=True, exist_ok=True)
        (path / "tp" / name).write_bytes(content)
    return path / "tp"


@pytest.mark.parametrize("pack", [zipped, unpacked])
@pytest.mark.parametrize("inner", ["", "TP 2/", "a/b/"])
def test_the_sources_are_found_among_the_litter(tmp_path, pack, inner):
    litter = dict.fromkeys(["oponente.c", "oponente.o", "._x.c", ".git/x.c", "notas.pdf"], b"")
    files = {inner + name: content for name, content in (SOURCES | litter).items()}
    found = read_submission(pack(tmp_path, files | {"__MACOSX/batalla_naval.c": b""})).unwrap()
    assert found.files == SOURCES
    assert [note.kind for note in found.notes] == (["submission_inner"] if inner else [])


def test_a_folder_may_hold_just_the_zip(tmp_path):
    zipped(tmp_path, SOURCES)
    (tmp_path / "._tp.zip").touch()
    assert read_submission(tmp_path).unwrap().files == SOURCES
    (tmp_path / "batalla_naval.c").write_text("newer")
    assert read_submission(tmp_path).unwrap().files == {"batalla_naval.c": b"newer"}


def test_a_zip_may_have_backslashes(tmp_path):
    found = read_submission(zipped(tmp_path, {"tp\\batalla_naval.c": b"a"}))
    assert found.unwrap().files == {"batalla_naval.c": b"a"}


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"../x.c": b""}, "submission_climbs"),
        ({"a\\..\\..\\x.txt": b""}, "submission_climbs"),
        ({"/x.c": b""}, "submission_climbs"),
        ({"C:/x.c": b""}, "submission_climbs"),
        ({"x.c": b"", "zeros": 20_000_001}, "submission_unpacks"),
        ({"oponente.c": b"", "informe.pdf": b""}, "submission_empty"),
        ({"ana/batalla_naval.c": b"", "luis/batalla_naval.c": b""}, "submission_several"),
    ],
)
def test_a_bad_zip_is_refused_by_name(tmp_path, files, kind):
    path = zipped(tmp_path, {name: bytes(content) for name, content in files.items()})
    assert read_submission(path).failure().kind == kind


def test_a_zip_damaged_at_any_byte_gives_sources_or_a_reason(tmp_path):
    path = zipped(tmp_path, {"batalla_naval.c": b"int main;" * 9})
    whole = path.read_bytes()
    kinds = set()
    for place in range(len(whole)):
        for byte in b"\x00", b"\x01", b"\xff":
            path.write_bytes(whole[:place] + byte + whole[place + 1 :])
            kinds.add(read_submission(path).map(lambda _: "read").lash(lambda why: why.kind))
    assert "submission_bad_zip" in kinds


def test_a_link_in_a_zip_is_not_followed(tmp_path):
    link = zipfile.ZipInfo("otro.c")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    found = read_submission(zipped(tmp_path, {"batalla_naval.c": b"a", link: b"../x.c"})).unwrap()
    assert (list(found.files), found.notes[0].kind) == (["batalla_naval.c"], "submission_link")


@posix_only
def test_a_link_in_a_folder_is_followed_only_within_it(tmp_path):
    folder = unpacked(tmp_path, {"batalla_naval.c": b"a"})
    (tmp_path / "ajeno.c").write_text("someone else's")
    links = {
        "fuera.c": "../ajeno.c",
        "arriba": "..",
        "bucle.c": "bucle.c",
        "d.h": "batalla_naval.c",
    }
    for name, target in links.items():
        (folder / name).symlink_to(target)
    assert read_submission(folder).unwrap().files == {"batalla_naval.c": b"a", "d.h": b"a"}


def test_what_is_no_submission_is_named(tmp_path):
    (tmp_path / "tp.rar").touch()
    assert read_submission(tmp_path / "tp.rar").failure().kind == "submission_kind"
    assert read_submission(tmp_path / "tp.zip").failure().kind == "missing"
