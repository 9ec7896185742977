import pytest

from naval import SHOOTERS, tournament


@pytest.mark.usefixtures("quick_keepers")
def test_results_do_not_depend_on_the_workers_or_on_who_else_plays():
    def copycat(shots, rng):
        return SHOOTERS["density"](shots, rng)

    alone = tournament(["density"], games=30, seed=5, layouts="hard", jobs=1).shots["density"]
    both = tournament(["hunt", "density", copycat], games=30, seed=5, layouts="hard", jobs=2)
    assert both.shots["density"] == both.shots["copycat"] == alone
    assert list(both.games) == list(range(1, 31))
    assert (
        tournament(["density"], games=30, seed=6, layouts="hard", jobs=1).shots["density"] != alone
    )


@pytest.mark.parametrize(
    "wrong", [{"games": 0}, {"layouts": "x"}, {"jobs": 0}, {"limit": 0}, {"shooters": ["nobody"]}]
)
def test_arguments_that_cannot_work_are_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong)).rstrip("s")):
        tournament(**wrong)
