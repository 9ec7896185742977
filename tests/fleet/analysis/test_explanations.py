from fleet import TIE_FIGHTER, X_WING, explain


def test_an_attack_that_heals_is_explained():
    assert repr(explain(TIE_FIGHTER, X_WING)).splitlines() == [
        "1. TIE Fighter uses turbo: attack 50 -> 75",
        "2. X Wing uses emergency_repair: durability 300 -> 350, attack 100 -> 70",
        "3. Attack 75 against shield 150: damage 0",
        "4. X Wing has durability 350, 50 more than before: its own power outweighs the damage",
    ]


def test_a_name_cannot_drive_the_terminal():
    odd = X_WING._replace(name="\x1b[2J\r\n\x9b")
    lines = repr(explain(odd, odd)).split("\n")
    assert [line.isprintable() for line in lines] == [True] * 4
