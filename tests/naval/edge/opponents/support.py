from naval.board import CELLS
from tests.naval.edge.support import battle


def against(opponent, cells=CELLS, *options, report="r"):
    typed = "".join(f"{cell}\n" for cell in cells)
    named = ("--opponent", opponent, "--lang", "en")
    return battle("barcos.csv", report, *named, *options, stdin=typed)
