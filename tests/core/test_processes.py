import multiprocessing
import os
import signal
import time
from functools import partial

import pytest

from vfnn_core.processes import in_processes


def test_an_error_in_a_task_is_raised_and_ends_the_other_workers():
    with pytest.raises(ZeroDivisionError):
        list(in_processes(2, enumerate([partial(time.sleep, 600), partial(divmod, 1, 0)])))
    assert not multiprocessing.active_children()


def test_ctrl_c_is_ignored_by_a_worker_that_is_still_loading():
    def tasks():
        for number in range(5):
            yield number, partial(pow, number, 2)
            for worker in multiprocessing.active_children():
                os.kill(worker.pid, signal.SIGINT)

    assert dict(in_processes(2, tasks())) == {0: 0, 1: 1, 2: 4, 3: 9, 4: 16}
