"""The main flow in Firefox."""

from tests.naval.web.firefox import firefox
from tests.naval.web.support import IN_ROWS, SHIP_CELLS, Visitor


def test_a_game_from_the_first_page_to_its_review_and_a_rematch(served, tmp_path):
    with firefox(tmp_path) as ana, Visitor(served.address) as luis:
        ana.goto(served.address)
        ana.press("[value=again]")
        ana.press("button.primary")
        ana.wait("#invite")
        luis.join(ana.evaluate("location.pathname")["value"], "Luis")
        luis.arrange(IN_ROWS)
        luis.do("ready")

        ana.drag("[data-ship='4']", "[data-ship='0']")
        ana.wait(".fault")
        ana.press("#shuffle button")
        ana.press("#ready button:enabled")
        for fired, cell in enumerate(SHIP_CELLS):
            ana.press(
                f"[data-moment='0.{fired}'] #theirs:not(:has([aria-disabled] tr)) [value={cell}]"
            )
        ana.wait(".won #mark-2")
        assert "Player 1 wins" in luis.page()

        luis.do("rematch")
        ana.press("#rematch button")
        ana.press("#placing .matches a")
        ana.press("[aria-label=First]")
        ana.wait(".moves p")
        assert "A1 · Hit" in ana.evaluate("document.querySelector('.moves').innerText")["value"]
