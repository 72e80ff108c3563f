"""Starting, watching and stopping the processes of a test."""

import socket
import subprocess
import time
from contextlib import suppress

import psutil


def wait_for(condition, seconds=90):
    """The condition's first true value. The limit is generous: it is only there to end a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Processes:
    """They share one log."""

    def __init__(self, log):
        self.log = log
        self._started = []
        log.touch()

    def start(self, *command, port=None, env=None):
        """With a port, returns once it is listening there."""
        with self.log.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            process = psutil.Popen(list(map(str, command)), env=env, **streams)
        self._started.append(process)
        if port:
            wait_for(lambda: _is_listening(port) or process.poll() is not None)
            assert process.poll() is None, self.log.read_text()
        return process

    def stop(self, process):
        with suppress(psutil.NoSuchProcess):
            process.suspend()  # Or it could start another while we list them.
            for member in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        process.wait()

    def stop_all(self):
        for process in reversed(self._started):
            self.stop(process)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
