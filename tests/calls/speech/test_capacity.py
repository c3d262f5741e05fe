from calls.hooks.doctor import speed
from calls.speech.capacity import Capacity
from ori.ops.doctor import Status


def test_a_slower_machine_takes_fewer_calls_but_never_none():
    fast, slow, hopeless = (Capacity(turn_s, cores=2).calls for turn_s in (0.2, 1.2, 60))
    assert fast > slow > hopeless == 1
    assert Capacity(0.5, cores=4).calls > Capacity(0.5, cores=2).calls


def test_the_doctor_warns_of_a_setting_that_the_machine_cannot_carry():
    machine = Capacity(turn_s=1.0, cores=2)
    assert f"carry {machine.calls} calls" in speed(machine, 0).detail
    assert speed(machine, machine.calls).status is Status.OK
    assert speed(machine, machine.calls + 1).status is Status.WARN
