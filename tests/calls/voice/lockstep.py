"""A call that is stored for real, on a line that waits while Ori thinks."""

from collections import Counter

from calls.benchmarks.harness.booking import MOST_TURNS
from calls.models import Call, Turn
from calls.simulation import lockstep
from calls.simulation.phone import quiet
from calls.voice.threads import with_database


class Lockstep(lockstep.Lockstep):
    def __init__(self, call_id, impairments):
        super().__init__(impairments)
        self._call_id = call_id

    async def __aenter__(self):
        await self.connect(
            await with_database(lockstep.WatchedRecords, self._call_id, resuming=False)
        )
        await self.hear_out()
        return self

    async def __aexit__(self, *error):
        await self.disconnect()

    async def answer(self, person, until):
        """Answer whatever is asked. `until` is given the call as each reply begins to play."""
        asked = Counter()
        for _ in range(MOST_TURNS):
            asking = self.call_records.asking or "job"
            last = await with_database(
                Turn.objects.filter(call=self._call_id).exclude(said="").last
            )
            answer = person.answer(asking, asked[asking], last.said)
            asked[asking] += 1
            await self.speak(quiet(answer.pause_s).join(answer.clips))
            await self.until(lambda: self.is_playing)
            call = await with_database(Call.objects.get, pk=self._call_id)
            if until(call) or self.ended:
                break
            await self.hear_out()
        return call
