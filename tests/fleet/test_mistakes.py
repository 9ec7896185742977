"""A student's ordinary mistakes give the number that was meant, or a TypeError with advice."""

import numpy as np
import pytest

from fleet import (
    INFINITE_FLEET,
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    add_attack,
    attack,
    best_mission,
    best_strategy,
    campaign,
    change_shield,
    changed,
    compare,
    compose,
    damage,
    dangerous,
    emergency_repair,
    explain,
    explain_mission,
    knockout,
    mission,
    named_power,
    named_strategy,
    out_of_combat,
    plot_before_after,
    plot_campaign,
    plot_comparison,
    plot_heat_map,
    plot_sweep,
    sweep,
    total_durability,
    turbo,
    weak,
    when,
    worthwhile,
)
from tests.fleet.support import FOUR


def left(strategy, ships=FOUR):
    return total_durability(mission(VADER, strategy, ships))


USES = {
    "mission": left,
    "lazy mission": lambda rule: left(rule, Fleet.cycle(FOUR).take(8)),
    "best_strategy": lambda rule: best_strategy(VADER, [weak, rule], FOUR),
    "best_mission": lambda rule: best_mission(VADER, {"mine": rule}, FOUR),
    "compare": lambda rule: compare(VADER, [rule], FOUR),
    "campaign": lambda rule: campaign([VADER], {"Hoth": FOUR}, [rule]),
    "campaign with the best there is": lambda rule: campaign(
        [VADER], {"Hoth": FOUR}, [worthwhile, rule]
    ),
    "sweep": lambda rule: sweep(VADER, rule, FOUR, [1], stat="attack"),
    "sweep of a threshold": lambda rule: sweep(VADER, lambda n: rule, FOUR, [1]),
    "heat map": lambda rule: plot_heat_map([VADER], [rule], FOUR),
    "explain_mission": lambda rule: explain_mission(VADER, rule, FOUR),
    "&": lambda rule: left(weak & rule),
    "|": lambda rule: left(rule | weak),
    "~": lambda rule: left(~named_strategy(rule)),
    "when": lambda rule: left(when(rule)),
    "filter": lambda rule: Fleet(FOUR).filter(rule),
    "filter of a cycle": lambda rule: Fleet.cycle(FOUR).filter(rule),
    "take_while": lambda rule: len(INFINITE_FLEET.take_while(rule)),
    "drop_while": lambda rule: INFINITE_FLEET.drop_while(rule)[0],
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (None, "lack a `return`"),
        ("no", "write a comparison"),
        (1, "write a comparison"),
        (np.int64(1), "write a comparison"),
        (X_WING, "is a power"),
        (weak(VADER), r"weak\(attacker, target\)"),
        (lambda ship: True, "has a setting"),
    ],
    ids=range(7),
)
def test_an_answer_that_is_not_true_or_false_raises(use, answer, advice):
    with pytest.raises(TypeError, match=f"must answer True or False.*{advice}"):
        USES[use](lambda ship: answer)


def test_numpys_booleans_are_answers():
    def small(ship):
        return np.int64(ship.shield) < 200

    assert left(small) == left(weak & small) == left(~~named_strategy(small)) == 1750
    assert Fleet(FOUR).filter(small) == FOUR[:2]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (lambda: weak and dangerous(100), "& for and"),
        (lambda: weak or knockout, r"\| for or"),
        (lambda: not weak, "~ for not"),
        (lambda: left(lambda a, t: weak and t.attack > 0), "& for and"),
        (lambda: list(filter(weak, FOUR)), "all its ships"),
        (lambda: turbo and emergency_repair, r"write \+"),
        (lambda: (turbo + turbo) or emergency_repair, r"write \+"),
        (lambda: add_attack(5) and turbo, r"write \+"),
        (lambda: bool(mission(VADER, weak)), "rest of its arguments"),
        (lambda: turbo + weak, r"with & or \|"),
        (lambda: weak + knockout, r"with & or \|"),
        (lambda: turbo | emergency_repair, r"write \+"),
        (lambda: left(lambda ship: weak(ship) == True), "all its ships"),  # noqa: E712
        (lambda: attack(VADER, X_WING._replace(power=add_attack)), "in add_attack, the amount"),
        (lambda: left(lambda ship: damage(ship) == 0), "all its ships"),
        (lambda: left(lambda ship: attack(ship) != ship), "all its ships"),
        (lambda: left(lambda ship: ship.power == "turbo"), "no quotes"),
        (lambda: out_of_combat or weak, r"\| for or"),
        (lambda: left(lambda ship: not out_of_combat), "all its ships"),
        (lambda: weak & turbo, "turbo is a power"),
        (lambda: weak & dangerous, r"dangerous\(100\)"),
        (lambda: weak & True, "must be a function"),
        (lambda: left(weak(VADER, X_WING)), "must be a function"),
        (lambda: left(compose(weak, knockout)), "the attacker must be a Ship"),
        (lambda: Fleet(FOUR).map(add_attack), r"add_attack\(25\)"),
        (lambda: Fleet(FOUR).map(attack), r"attack\(VADER\)"),
        (lambda: Fleet(FOUR).filter(~weak), r"\(~weak\)\(VADER\)"),
        (lambda: Fleet.iterate(TIE_FIGHTER, turbo), "must be a function"),
        (lambda: Fleet(FOUR).fold(0, max), "must be a function"),
        (lambda: named_power(weak), "weak is a strategy"),
        (lambda: named_strategy(turbo), "says yes or no"),
    ],
)
def test_a_function_in_the_wrong_place_says_what_to_write(typed, advice):
    with pytest.raises(TypeError, match=advice):
        typed()


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (lambda: damage(VADER, 3), "the target must be a Ship, not 3"),
        (lambda: damage(FOUR, VADER), "the attacker must be a Ship, not a list"),
        (lambda: changed(X_WING, shield="3"), "no quotes, as in changed"),
        (lambda: changed(X_WING, attack=-0.5), "divide with //"),
        (lambda: add_attack("3"), "a number with no quotes"),
        (lambda: change_shield(3, X_WING), "such as lambda n"),
        (lambda: change_shield(abs, FOUR), "must be a Ship, not a list"),
        (lambda: explain(VADER, X_WING, "es"), "write lang='es'"),
        (lambda: plot_comparison(compare(VADER, [weak])), "which needs its fleet"),
        (lambda: plot_sweep(FOUR), "the result of sweep"),
        (lambda: plot_campaign(FOUR), "the result of campaign"),
    ],
)
def test_a_value_in_the_wrong_place_says_what_to_write(typed, advice):
    with pytest.raises(TypeError, match=advice):
        typed()


def test_out_of_combat_joins_with_strategies():
    wreck = X_WING._replace(durability=0)
    assert list(mission(TIE_FIGHTER, weak & ~out_of_combat, [wreck])) == [wreck]
    assert mission(TIE_FIGHTER, weak, [wreck])[0].durability == 50


def test_a_used_iterator_is_not_drawn_as_a_fleet_that_was_wiped_out():
    ships = map(turbo, FOUR)
    with pytest.raises(TypeError, match=r"list\(ships\)"):
        plot_before_after(ships, mission(VADER, weak, ships))


@pytest.mark.parametrize(
    "use",
    [
        lambda rules: best_strategy(VADER, rules, FOUR),
        lambda rules: compare(VADER, dict(zip("abc", rules, strict=True)), FOUR),
        lambda rules: campaign([VADER], {"Hoth": FOUR}, rules),
        lambda rules: sweep(VADER, rules, FOUR, [1], stat="attack"),
    ],
)
def test_strategies_that_share_a_loops_variable_are_refused(use):
    with pytest.raises(TypeError, match="n=n"):
        use([lambda a, t: t.attack > n for n in (0, 100, 300)])  # noqa: B023


def test_strategies_from_a_loop_that_keep_their_own_value_are_compared():
    def over(n):
        return lambda ship: ship.attack > n

    numbers = (0, 100, 100, 300)
    for rules in [lambda ship, n=n: ship.attack > n for n in numbers], list(map(over, numbers)):
        totals = [score.durability for score in compare(VADER, rules, FOUR)]
        assert totals == [1755, 1955, 1955, 2000]


def forgetful(ship):
    ship._replace(shield=0)


@pytest.mark.parametrize(
    "power",
    [
        forgetful,
        named_power(forgetful),
        forgetful + turbo,
        compose(forgetful, turbo),
        change_shield(lambda n: None),
    ],
    ids=range(5),
)
def test_a_power_that_forgets_return_raises(power):
    ship = X_WING._replace(power=power)
    for use in (
        lambda: attack(VADER, ship),
        lambda: mission(ship, weak, FOUR),
        lambda: explain(ship, VADER, steps=True),
        lambda: total_durability(Fleet(FOUR).map(power)),
        lambda: total_durability(Fleet.iterate(power, VADER).take(2)),
    ):
        with pytest.raises(TypeError, match="lack a `return`"):
            use()


@named_strategy
def frail(ship):
    return ship.durability < 400


def test_a_named_strategy_of_one_ship_is_called_as_it_is_defined():
    assert (frail(X_WING), frail(VADER), (~frail)(VADER)) == (True, False, True)
    assert left(frail) == left(frail & weak) == left(knockout | frail) == 1750
    assert Fleet(FOUR).filter(frail) == FOUR[:2]
    assert Fleet(FOUR).filter(~frail & (lambda ship: ship.attack > 100)) == [VADER]


def test_a_setting_may_come_before_the_target_alone():
    @named_strategy
    def under(limit, ship):
        return ship.shield < limit

    assert left(under(200)) == 1750


def test_only_parameters_with_no_default_count():
    assert left(lambda ship, power=turbo: ship.power == power) == 1825
    assert left(lambda attacker, target, limit=200: target.shield < limit) == 1750
    doubled = named_power(lambda amount, ship, times=2: add_attack(amount * times, ship))
    assert (doubled(5) + turbo)(X_WING).attack == 135


@pytest.mark.parametrize("ships", [FOUR, tuple(FOUR), Fleet(FOUR), mission(VADER, knockout, FOUR)])
def test_a_mission_on_ships_at_hand_is_carried_out_before_its_variables_change(ships):
    missions = [mission(VADER, lambda a, t: t.attack > n, ships) for n in (0, 100, 300)]  # noqa: B023
    assert list(map(total_durability, missions)) == [1755, 1955, 2000]


def test_so_is_every_other_operation_on_them():
    results = [
        [
            Fleet(FOUR).filter(lambda ship: ship.shield > n),  # noqa: B023
            Fleet(FOUR).drop_while(lambda ship: ship.shield <= n),  # noqa: B023
            Fleet(FOUR)[::-1].take_while(lambda ship: ship.shield > n),  # noqa: B023
            Fleet(FOUR).take(1).map(lambda ship: n),  # noqa: B023
            Fleet(FOUR).zip_with(lambda ship, other: n, [0]),  # noqa: B023
            Fleet([VADER]).scan(lambda total, ship: n, 0),  # noqa: B023
        ]
        for n in (200, 999)
    ]
    assert results[0] == [FOUR[2:], FOUR[2:], FOUR[:1:-1], [200], [200], [0, 200]]
