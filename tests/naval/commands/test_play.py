from naval.commands.play import play
from tests.naval.edge.support import invoke
from tests.naval.tui.terminal import on_terminal
from tests.support import EXAMPLES, posix_only, script

PLAY = [script("naval"), "play", "--level", "easy"]


@posix_only
def test_stray_bytes_and_a_lone_shift_change_nothing_and_the_farewell_can_be_pasted(tmp_path):
    save = tmp_path / "juego(1).json"
    command = [*PLAY, EXAMPLES / "barcos.csv", "--save", save, "--rules", "Nombrados"]
    old_mouse_report, latin_1 = "\x1b[MC\udc84*", "\udcf1"
    shift, capital_s = "\x1b[57441;2u", "\x1b[115;2;83u"  # in kitty's protocol
    with on_terminal(command, tmp_path) as (game, exchange, _):
        exchange("", until="nombrados")
        exchange(f"{old_mouse_report}{latin_1}b5\r", until="turno 2")
        (tmp_path / "mine").touch()
        exchange(f"w{tmp_path}/mine\r{shift}{capital_s}", until="Tu flota está en")
        exchange("q", until=f"Para seguir: naval play --save '{save}'")
        assert game.wait(90) == 0


def test_its_help_is_spanish_unless_english_is_asked_for():
    assert "pantalla completa" in invoke(play, "--help").output
    assert "full screen" in invoke(play, "--lang", "en", "--help").output


def test_with_no_terminal_it_names_the_line_game():
    result = invoke(play)
    assert result.exit_code == 1
    assert "batalla_naval" in result.stderr


@posix_only
def test_a_game_outlives_a_kill_a_closed_terminal_and_quitting(tmp_path):
    with on_terminal([*PLAY, EXAMPLES / "barcos.csv"], tmp_path) as (_, exchange, _):
        exchange("", until="Disparo")
        exchange("b5\r", until="turno 2")
    with on_terminal(PLAY, tmp_path) as (game, exchange, terminal):
        exchange("", until="sin terminar")
        exchange("\r3;2\r", until="turno 3")
        terminal.close()
        game.wait(90)
    with on_terminal([*PLAY, "--lang", "en"], tmp_path) as (game, exchange, _):
        exchange("", until="turn 3")
        exchange("\rq", until="To go on: naval play --lang en")
        assert game.wait(90) == 0
    with on_terminal([*PLAY, tmp_path / "absent"], tmp_path) as (_, exchange, _):
        exchange("", until="does not exist")  # the language is remembered
