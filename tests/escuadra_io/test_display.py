from escuadra_io.display import Table


def test_wide_letters_and_accents_keep_the_columns_straight():
    table = Table("", ("name", "n"), [("星", 1), ("n\u0303u", 20)])
    assert table.text().splitlines() == ["name   n", "星     1", "n\u0303u    20"]


def test_a_name_that_looks_like_a_number_stays_to_the_left():
    table = Table("", ("name", "share"), [("7", "1.5%")], numbers={"share"})
    assert table.text().splitlines() == ["name  share", "7      1.5%"]


def test_a_users_text_cannot_add_lines_or_drive_the_terminal():
    table = Table("a\nb", ("name",), [("c\x1bd",)], "e\nf")
    assert table.text() == "a b\nname\nc d\ne f"


def test_html_aligns_numbers_escapes_text_and_breaks_the_footer():
    html = Table("<i>", ("name", "share"), [("<i>", "-")], ["<i>", "two"], {"share"}).html()
    assert "<i>" not in html
    assert '<td style="text-align: right">-</td>' in html
    assert "&lt;i&gt;<br>two" in html


def test_a_table_with_no_rows_is_its_title_and_footer():
    assert Table("None", ("name",), [], "End").text() == "None\nEnd"
