"""What the screen says in English."""

PHRASES = {
    # The heading and the levels
    "name": "BATTLESHIP",
    "turn": "turn",
    "hinted": "with hints",
    "knows": "fleets remembered: {count}",
    "easy": "easy",
    "medium": "medium",
    "hard": "hard",
    "expert": "expert",
    "about_easy": "Searches blindly, and finishes off what it hits.",
    "about_medium": "Fires where the most ships would fit.",
    "about_hard": "Works out the exact odds, and hides well.",
    "about_expert": "Works out the exact odds, and learns your habits.",
    "too_small": "Enlarge the terminal to {width}x{height} or more. Q quits.",
    # Placing
    "ship_1": "Carrier",
    "ship_2": "Battleship",
    "ship_3": "Cruiser",
    "ship_4": "Submarine",
    "ship_5": "Destroyer",
    "fleet_ready": "The fleet is ready: press Enter to play.",
    "overlap": " Ships overlap (!). Move them apart. ",
    "how_to_drag": "The arrows move the chosen ship. Or drag it; a double click turns it.",
    "offer_l": "Change the level",
    "offer_t": "Record and memory",
    "offer_w": "Write your fleet to a file",
    "tally": "won {wins}, lost {losses}",
    "file": "Write your fleet to: ",
    "written": "Your fleet is in {path}",
    "ask_replace": "{path} already exists. Replace it?",
    # The battle
    "enemy_map": "Enemy map",
    "revealed_map": "Enemy fleet",
    "own_map": "Your fleet",
    "you": "You",
    "opponent": "Opponent",
    "#": "Ship",
    "latest": "[ ] latest shot",
    "afloat": "Afloat {count} of 5:",
    "all_sunk": "The whole fleet is sunk.",
    "score": "hits {hits} of {shots}",
    "shot": "Shot: ",
    "how_to_aim": "Arrows, a click, or type B5 or 2;5 (row B, column 5).",
    "how_to_type": "Type B5 or 2;5",
    "how_to_finish": "   Row and column, such as B5. Enter fires, Esc clears.",
    "waiting": "Waiting: {cells} (Esc cancels)",
    "thinking": "Thinking...",
    "no_solver": "The exact odds need numba, which could not be loaded.",
    "without_numba": "numba is missing: easy and medium only, with no hints or review.",
    "no_opponent": "This level needs numba, which did not load. Quit, and use --level medium.",
    "loading": "Loading the exact odds...",
    "compiling": "Preparing the exact odds: about a minute, and only the first time...",
    "hint": "Hint: {cell} has a {chance} chance of a hit.",
    "heat_legend": "Each number is the % chance of a ship; ** is certain.",
    # Afterwards
    "turn_of": "Turn {turn} of {turns}",
    "turn_legend": "% of a ship before the shot   [ ] the shot   < the best",
    "reviewing": "Going through the game...",
    "player_shots": "Your shots",
    "enemy_shots": "Its shots",
    "skill": "Skill: {hits:.2f} hits given up",
    "luck": "Luck: {hits:+.2f} hits",
    "costliest": "The costliest (shot vs the best):",
    "flawless": "Always the likeliest cell.",
    "odds": "{chance} vs {best} {best_chance}",
    "best_odds": "{chance}, the best",
    # The record and the memory
    "record": "Record",
    "record_columns": "Level|Wins|Losses|Mean shots|Best",
    "short_columns": "Level|Won|Lost|Mean|Best",
    "record_legend": "* With hints. The mean counts losses too; Best, only wins.",
    "memory_used": "The expert remembers your fleets ({count}). T turns that off, or erases them.",
    "memory_seeded": "With --seed the expert uses no past fleet, but will remember this one (T).",
    "memory_for_expert": "The expert level will remember this fleet. T turns that off.",
    "memory_off": "The memory of fleets is off (T).",
    "memory_is_on": "Memory is on: the expert level learns from your fleets ({count} stored).",
    "memory_is_off": "Memory is off: your fleets are neither stored nor used ({count} stored).",
    "known_fleet": "The expert already knows this fleet. T turns off or erases its memory.",
    "fresh_fleet": "You have a new fleet, as the expert remembers the last one.",
    "ask_forget": "Erase the fleets that it remembers? The record stays.",
    "forgotten": "The memory is erased: the next game starts afresh.",
    "not_counted": "The game is not in the record.",
    # Leaving and coming back
    "offer": "You left this game unfinished. Go on?",
    "offers": "You left {count} games unfinished. Go on with this one?",
    "ask_discard": "Delete this game?",
    "gone": "That game has ended in another window.",
    "was_over": "{path} was already over, and will not be changed.",
    "not_saved": "The game is not being saved.",
    "left_saved": "The game is saved. To go on: {command}",
    "left_unsaved": "The game was not saved. Next time, use --save FILE.",
    # The keys
    "yes_key": "y",
    "do_yes": "yes",
    "do_no": "no",
    "do_help": "help",
    "do_quit": "quit",
    "do_write": "write",
    "do_cancel": "cancel",
    "do_back": "back",
    "do_off": "memory off",
    "do_on": "memory on",
    "do_forget": "erase it",
    "do_view": "view",
    "do_other": "other",
    "do_resume": "go on",
    "do_new": "new game",
    "do_discard": "delete",
    "do_turn": "turn",
    "do_shuffle": "shuffle",
    "do_pick": "ship",
    "do_play": "play",
    "do_record": "record",
    "do_fire": "fire",
    "do_hint": "hint",
    "do_heat": "heat map",
    "do_step": "review",
    "do_rematch": "rematch",
    "do_fleet": "new fleet",
    "keys": "Keys",
    "help_offer": """\
Enter = Go on with this game
Arrows = See another, if you left several
N = Start a new one; this one is kept
X = Delete this game""",
    "help_placing": """\
Enter = Play with this fleet
Tab, 1 to 5 = Pick a ship
Arrows = Move it; you can drag it too
R, Space = Turn it; so does a double click or a right click
S = Shuffle the fleet
L = Change the level

Ships may touch, but not overlap.""",
    "help_battle": """\
Arrows = Aim
Enter, click = Fire
B5, 2;5 = Aim at row B (the 2nd), column 5; Esc clears it
P = One hint: the likeliest cell
M = Show or hide the heat map

The first to sink the other's five ships wins. A ? among the ships afloat \
is a length that cannot be known yet. With P or M, the game is marked in \
the record.""",
    "help_debrief": """\
Arrows = Review turn by turn; Home and End go to either end
1, 2, 3 = Go to your costliest shots; a click goes to that cell's
R = A rematch: the same fleet, unless the expert remembers it
N = Place another fleet

Skill: the odds given up against the best cell, added up; 0 gives up \
nothing. Luck: the hits less those that could be expected.""",
    "help_always": """\
W = Write your fleet as a ships file
T = The record, and the opponent's memory
V = See the other map, where only one fits
Q, Ctrl-C = Quit; every shot is saved""",
}
