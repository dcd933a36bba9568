"""The delay, with a clock that the test holds."""

from facedown.alerts.choice import choose
from facedown.storage.alerts import Alert, Recipient

BO = Recipient("T", "bo", 1, "ntfy", "", "", "", "", "en", "")


def alert(reason, written):
    return Alert("T", "bo", written, reason, written)


def chosen(recipient, *waiting, now, present=False):
    return choose(recipient, waiting, lambda _: True, present=present, ripe=now - 60)


def test_the_delay_runs_from_the_move_or_from_leaving_whichever_is_later():
    turn = alert("awaited", 100)
    assert chosen(BO, turn, now=159) == (None, [], ())
    assert chosen(BO, turn, now=160).send == turn
    assert chosen(BO._replace(seen=150), turn, now=209) == (None, [], ())
    assert chosen(BO._replace(seen=150), turn, now=210).send == turn


def test_a_turn_that_comes_round_again_waits_its_own_delay():
    first, second = alert("awaited", 100), alert("awaited", 150)
    assert chosen(BO, first, second, now=170) == (None, [first], ())


def test_several_reasons_make_one_alert():
    waiting = alert("named", 100), alert("awaited", 110), alert("named", 165)
    choice = chosen(BO, *waiting, now=170)
    assert (choice.send, set(choice.covered)) == (waiting[1], set(waiting))


def test_a_trial_goes_at_once_even_to_someone_who_is_here():
    trial = alert("trial", 100)
    assert chosen(BO, trial, alert("awaited", 100), now=100, present=True) == (trial, [], [trial])
