"""The whole screen for a state."""

from rich.text import Text

from escuadra_io.legacy import describe
from escuadra_io.problems import printable
from naval.play.state import Battle, Debrief, Note, Offer, Placing, State
from naval.tui.drawing.battle import battle_scene, enemy_panel, own_panel
from naval.tui.drawing.captions import legend
from naval.tui.drawing.debrief import debrief_scene
from naval.tui.drawing.keys import key_bar
from naval.tui.drawing.pages import help_page, record_page, tally_line
from naval.tui.drawing.parts import LEAST_HEIGHT, LEAST_WIDTH, Room, Scene
from naval.tui.drawing.phrases import phrases
from naval.tui.drawing.placing import placing_scene
from naval.tui.updates.inputs import USUAL_FILE
from naval.views.phrases import Phrases
from naval.views.words import WORDS

_NOTE = "#000000 on #ffd75f"
_HELP = {
    Offer: "help_offer",
    Placing: "help_placing",
    Battle: "help_battle",
    Debrief: "help_debrief",
}


def scene(state: State, room: Room, lang: str) -> Scene:
    """What to show in a terminal of this size.

    >>> from naval.tui.updates.placing import random_fleet
    >>> shown = scene(State(random_fleet(seed=1), "easy", seed=1), Room(80, 24), "en")
    >>> [panel.title for panel in shown.panels]
    ['Your fleet', 'Opponent']
    """
    say = phrases(lang)
    if not room.enough:
        return Scene(page=Text(say["too_small"].format(width=LEAST_WIDTH, height=LEAST_HEIGHT)))
    shown = _middle(state, room, say)
    if not room.two_maps:
        shown = shown._replace(panels=shown.panels[1:] if state.other_map else shown.panels[:1])
    if room.spare < 0 or not room.two_maps:
        shown = shown._replace(legend=Text())
    if state.note:
        shown = shown._replace(note=Text(f" {note_text(state.note, lang)} ", _NOTE))
    if state.file_name is not None:
        shown = shown._replace(prompt=_file_prompt(state.file_name, say))
    return shown._replace(heading=_heading(state, room, say), keys=key_bar(state, room, say))


def note_text(note: Note, lang: str) -> str:
    path = printable(note.path or "")
    phrase = phrases(lang)[note.phrase].format(path=path) if note.phrase else ""
    cause = describe(note.problem, WORDS, lang, note.path) if note.problem else ""
    return f"{phrase} {cause}".strip()


def _middle(state: State, room: Room, say: Phrases) -> Scene:
    if state.page == "help":
        return Scene(page=help_page(_HELP[type(state.phase)], say))
    if state.page == "record":
        return Scene(page=record_page(state, room, say))
    match state.phase:
        case Offer() as offer:
            return _offer_scene(offer, room, say)
        case Placing() as fleet:
            return placing_scene(state, fleet, room, say)
        case Battle() as fight:
            return battle_scene(state, fight, room, say)
        case Debrief() as past:
            return debrief_scene(state, past, room, say)


def _offer_scene(offer: Offer, room: Room, say: Phrases) -> Scene:
    game = offer.games[0].match.game
    question = say["offer" if len(offer.games) == 1 else "offers"].format(count=len(offer.games))
    return Scene(
        panels=(enemy_panel(game, room, say), own_panel(game, room, say)),
        legend=legend(say),
        prompt=Text(f" {question} ", f"bold {_NOTE}"),
    )


def _heading(state: State, room: Room, say: Phrases) -> Text:
    match = state.phase.games[0].match if isinstance(state.phase, Offer) else state.match
    facts = [say[match.level if match else state.level]]
    if match and not match.game.winner:
        facts.append(f"{say['turn']} {len(match.game.enemy_shots) + 1}")
    if match and match.hinted:
        facts.append(say["hinted"])
    if match and match.game.winner:
        facts.append(tally_line(state, say))
    elif match and match.seen:
        facts.append(say["knows"].format(count=len(match.seen)))
    name = f"{say['name']}   " if room.two_maps else ""
    return Text.assemble((name, "bold"), " | ".join(facts))


def _file_prompt(name: str, say: Phrases) -> Text:
    usual = "" if name else f" {USUAL_FILE}"
    return Text.assemble(say["file"], (printable(name), "bold"), (" ", "reverse"), (usual, "dim"))
