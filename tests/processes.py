"""Starting and ending the processes that tests run, always on the loopback interface."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=30):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still false after {seconds} s: {condition.__qualname__}")
        time.sleep(0.02)
    return value


class Process:
    """A server on a port of its own, which it keeps through restarts. Also a context manager."""

    stop_signal = signal.SIGTERM
    start_seconds = 120

    def __init__(self, folder, port=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = port or free_port()
        self.process = None
        self._log_path = self.folder / "output.log"

    def launch(self, output):
        """Return the Popen, made with `spawn`."""
        raise NotImplementedError

    def is_ready(self):
        return accepts(self.port)

    def spawn(self, arguments, output, **options):
        return subprocess.Popen(
            [str(argument) for argument in arguments],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **options,
        )

    @property
    def log(self):
        """All that it has printed, through every restart."""
        return self._log_path.read_text(errors="replace")

    def start(self):
        with self._log_path.open("ab") as output:
            self.process = self.launch(output)
        try:
            wait_until(
                lambda: self.process.poll() is not None or self.is_ready(), self.start_seconds
            )
            if self.process.poll() is not None:
                raise RuntimeError(f"{type(self).__name__} didn't start:\n{self.log}")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        if self.process is not None:
            self.process.send_signal(self.stop_signal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(20)
            self.kill()

    def kill(self):
        """kill -9, for it and every process that it started."""
        if self.process is not None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            wait_until(lambda: not accepts(self.port))

    def restart(self):
        self.stop()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
