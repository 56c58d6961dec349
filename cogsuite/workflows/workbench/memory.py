"""Results that several threads may ask for, each worked out once."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")


class Memory:
    def __init__(self) -> None:
        self._results: dict[Hashable, Future[Any]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def is_ready(self, key: Hashable) -> bool:
        return key in self._results and self._results[key].done()

    def kept(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """The result of `work`, which is done only by the first to ask for this key."""
        return self.delivered(key, self.begun(key, work, apart=False))

    def delivered(self, key: Hashable, future: Future[Result]) -> Result:
        """A failure, such as that of a locked store, is raised and not kept."""
        if future.exception() and self._results.get(key) is future:
            self._results.pop(key, None)
        return future.result()

    def begun(
        self, key: Hashable, work: Callable[[], Result], apart: bool = True
    ) -> Future[Result]:
        """Start `work` unless it has begun for this key, and return the future of its result.

        If it is done `apart`, it gets a thread that does not keep the program from ending.
        """
        new: Future[Result] = Future()

        def finish() -> None:
            try:
                new.set_result(work())
            except BaseException as error:
                new.set_exception(error)

        if (future := self._results.setdefault(key, new)) is new:
            threading.Thread(target=finish, daemon=True).start() if apart else finish()
        return future

    def renew(self, key: Hashable, work: Callable[[], object]) -> None:
        """Work a result out again on a thread. Until that is done, the old one serves."""
        Memory().begun(key, work).add_done_callback(lambda new: self._results.update({key: new}))
