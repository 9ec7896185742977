from PIL import Image

from tests.naval.tui import picture


def test_the_picture_is_a_whole_screen_with_the_cursors_green(tmp_path):
    picture.main(tmp_path / "play.png", turns=1)
    with Image.open(tmp_path / "play.png") as image:
        assert image.size == (80 * picture.ACROSS, 26 * picture.DOWN)
        assert (0x87, 0xFF, 0x87) in [colour for _, colour in image.convert("RGB").getcolors()]
