import pytest

from magnet import read_polygon
from magnet.edge.reading import parse_polygon

LAND = [(0, 0), (9, 0), (0, 9)]
LAKE = [(1, 1), (2, 1), (1, 2)]
ISLAND = [(20, 0), (24, 0), (20, 3)]
HEXAGON = [(0, 0), (2, 0), (3, 1), (2, 2), (0, 2), (-1, 1)]


def table(header, cells, points):
    rows = (f"{cell},{x},{y}" for cell, (x, y) in zip(cells, points, strict=True))
    return "\n".join([f"{header},x,y", *rows])


def read(text):
    built = parse_polygon(text).unwrap()
    parts = [list(map(list, part)) for part in built.polygon.parts]
    return parts, [note.kind for note in built.notes]


@pytest.mark.parametrize("name", ["id", "Parcela", "shape_id", "group", "NAME", "part"])
@pytest.mark.parametrize("cells", ["aaabbb", ["a", "", "", "b", "", ""]])
def test_a_column_groups_rows_into_shapes(name, cells):
    assert read(table(name, cells, LAND + ISLAND)) == ([[LAND], [ISLAND]], ["grouped"])


@pytest.mark.parametrize("name", ["id", "name", "part", "Punto"])
@pytest.mark.parametrize("cells", ["123456", "111111"])
def test_a_column_that_numbers_the_points_or_never_changes_is_no_group(name, cells):
    assert read(table(name, cells, HEXAGON)) == ([[HEXAGON]], [])


def test_ggplots_rows_give_holes_and_islands_in_whatever_order():
    pieces = [("FALSE", 1, LAND), ("FALSE", 2, ISLAND), ("TRUE", 3, LAKE)]
    rows = [
        f'"{k}",{x},{y},{3 * piece + k},{hole},"{piece}","0","0.{piece}"'
        for k in (1, 0, 2)
        for hole, piece, ring in pieces
        for x, y in [ring[k]]
    ]
    text = "\n".join(['"","long","lat","order","hole","piece","id","group"', *rows])
    assert read(text) == ([[LAND, LAKE], [ISLAND]], ["grouped"])


def test_the_vertices_that_qgis_extracts_give_holes_and_islands():
    header = "fid,vertex_index,vertex_part,vertex_part_ring,vertex_part_index"
    rings = [(0, 0)] * 3 + [(0, 1)] * 3 + [(1, 0)] * 3
    cells = [f"1,{k},{part},{ring},{k % 3}" for k, (part, ring) in enumerate(rings)]
    assert read(table(header, cells, LAND + LAKE + ISLAND))[0] == [[LAND, LAKE], [ISLAND]]


def test_a_shape_within_another_is_no_hole():
    assert parse_polygon(table("id", "aaabbb", LAND + LAKE)).failure().kind == "overlap"


def test_a_column_of_any_name_is_used_if_each_of_its_runs_closes():
    closed = [*LAND, LAND[0], *ISLAND, ISLAND[0]]
    assert read(table("owner", "aaaabbbb", closed)) == ([[LAND], [ISLAND]], ["grouped"])


def test_a_column_that_might_be_a_group_is_named(tmp_path):
    (tmp_path / "lot.csv").write_text(table("owner", "aaabbb", HEXAGON))
    with pytest.warns(UserWarning, match="the column 'owner' is not used"):
        assert list(read_polygon(tmp_path / "lot.csv").unwrap().vertices) == HEXAGON
    assert "column 'owner'" in str(parse_polygon(table("owner", "aaabbb", LAND + LAKE)).failure())


def test_of_two_pairs_of_axes_the_one_used_is_named():
    built = parse_polygon(table("lon,lat", ["1,1", "2,1", "1,2"], LAND)).unwrap()
    assert list(built.polygon.vertices) == LAND
    assert "'x' and 'y' are used" in str(built.notes[0])


def test_blank_lines_part_closed_rings_and_are_pointed_out_between_open_ones():
    def blocks(*rings):
        return "\n\n".join("\n".join(f"{x} {y}" for x, y in ring) for ring in rings)

    assert read(blocks([*LAND, LAND[0]], [*LAKE, LAKE[0]])) == ([[LAND, LAKE]], [])
    assert read(blocks(HEXAGON[:3], HEXAGON[3:])) == ([[HEXAGON]], ["gap"])
    assert read(blocks(HEXAGON[:2], HEXAGON[2:])) == ([[HEXAGON]], [])
