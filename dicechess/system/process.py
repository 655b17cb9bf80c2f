"""A child process that can neither hang us nor flood us, and does not outlive us."""

import os
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from queue import Empty, Full, Queue, SimpleQueue
from threading import Thread
from typing import IO, Any

from dicechess import ParseError
from dicechess.support.text import bounded_list
from dicechess.system.failures import EngineFailed, FailureKind

MAX_REPLY = 256 * 2**20
CHUNK = 65536
TAIL = 2000
GRACE_SECONDS = 0.3  # for an engine to end by itself when its input does

# It waits for its input to end, as that does even when we are killed. Then it ends a process group.
GUARD = ["/bin/sh", "-c", 'read line; kill -9 "-$0"']


def _guard(group: int) -> "subprocess.Popen[bytes] | None":
    if not os.path.exists(GUARD[0]):
        return None
    pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*GUARD, str(group)], start_new_session=True, **pipes)


def command_words(command: str | Sequence[str]) -> list[str]:
    """A command split as a shell would split it. No shell ever sees it."""
    try:
        words = shlex.split(command, posix=os.name != "nt") if isinstance(command, str) else command
    except ValueError as error:
        raise ParseError("engine", str(error).lower()) from None
    if not words:
        raise ParseError("engine", "the command is empty")
    texts = map(str, bounded_list(words, "engine"))
    return [text.strip('"') if os.name == "nt" else text for text in texts]


def _hint(words: Sequence[str]) -> str:
    if any(map(os.path.isfile, list(accumulate(words, "{} {}".format))[1:])):
        return " (a path with a space needs quotes of its own, inside the command)"
    is_here = os.path.isfile(words[0]) and not os.path.dirname(words[0])
    return f" (for the file in this folder, write ./{words[0]})" if is_here else ""


class Process:
    """A thread serves each pipe, since that works on every system."""

    def __init__(self, words: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        found = [shutil.which(words[0]) or words[0], *words[1:]]  # Windows would not ask PATH first
        try:
            self._child = subprocess.Popen(
                found, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except (OSError, ValueError) as error:
            why = f"{getattr(error, 'strerror', error)}{_hint(words)}"
            raise EngineFailed(
                f"could not start: {words[0]}: {why}", FailureKind.NO_START
            ) from None
        self._closed = False
        self._guard = _guard(self._child.pid)
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._chunks: Queue[bytes] = Queue(maxsize=16)
        self._unread = bytearray()
        self._stderr = b""
        self._bytes_written = 0
        child = self._child
        pumps = {self._feed: child.stdin, self._read: child.stdout, self._drain: child.stderr}
        self._threads = [Thread(target=f, args=[pipe], daemon=True) for f, pipe in pumps.items()]
        for thread in self._threads:
            thread.start()

    def _feed(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            while request := self._requests.get():
                stdin.write(request)

    def _read(self, stdout: IO[bytes]) -> None:
        with suppress(OSError), stdout:
            while (chunk := stdout.read(CHUNK)) and not self._closed:
                self._hand_over(chunk.replace(b"\r", b"\n"))  # a line may end in either, or both
        while not self._closed:  # as with a file, every later read meets the end too
            self._hand_over(b"")

    def _hand_over(self, chunk: bytes) -> None:
        while not self._closed:
            with suppress(Full):
                self._chunks.put(chunk, timeout=0.05)
                return

    def _drain(self, stderr: IO[bytes]) -> None:
        with suppress(OSError), stderr:
            while chunk := stderr.read(CHUNK):
                self._stderr = (self._stderr + chunk)[-TAIL:]
                self._bytes_written += len(chunk)

    def send(self, line: str) -> None:
        self._requests.put(f"{line}\n".encode())

    def end_input(self) -> None:
        self._requests.put(None)

    def ask(self, request: str, is_reply: Callable[[str], object], lines: Iterable[str]) -> str:
        """The first of `lines` that is a reply. None may have come before the request."""
        for _ in range(self._chunks.qsize()):
            self._unread += self._chunks.get()
        early, _, self._unread = self._unread.rpartition(b"\n")
        if any(map(is_reply, early.decode(errors="replace").splitlines())):
            raise EngineFailed("gave more replies than it got requests", FailureKind.SURPLUS)
        self.send(request)
        if reply := next(filter(is_reply, lines), None):
            return reply
        raise self.silence()

    def lines(self, timeout: float) -> Iterator[str]:
        """The lines of one reply, within its limits of time and size, until the output ends."""
        deadline = time.monotonic() + timeout
        self._bytes_written = 0
        searched = 0
        last = ""
        while True:
            while (end := self._unread.find(b"\n", searched)) >= 0:
                line = str(memoryview(self._unread)[:end], errors="replace")
                del self._unread[: end + 1]
                line = line.strip("\ufeff \t")
                searched = 0
                last = line[:80] or last
                yield line
            searched = len(self._unread)
            if not (chunk := self._next_chunk(deadline, timeout, last)):
                yield self._unread.decode(errors="replace").strip()
                return
            self._unread += chunk

    def _next_chunk(self, deadline: float, timeout: float, last: str) -> bytes:
        while self._bytes_written <= MAX_REPLY:
            if (left := deadline - time.monotonic()) <= 0:
                hint = f"its last line was {last!a}" if last else "does it flush each line?"
                raise EngineFailed(f"gave no reply within {timeout:g} s ({hint})", FailureKind.HANG)
            try:
                chunk = self._chunks.get(timeout=min(left, 0.1))
            except Empty:
                if self._child.poll() is not None:
                    self.kill()  # what it started may still hold the pipe open
                continue
            self._bytes_written += len(chunk)
            return chunk
        raise EngineFailed("wrote more than the limit of 256 MiB for one reply", FailureKind.FLOOD)

    def exit_code(self, seconds: float) -> int | None:
        """End its input, and wait so long at most."""
        self.end_input()
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(seconds)
        return self._child.returncode

    def silence(self) -> EngineFailed:
        """The error for a process whose output has ended."""
        code = self.exit_code(1)
        how = "closed its output" if code is None else f"ended with exit code {code}"
        return EngineFailed(f"{how} and gave no reply", FailureKind.EXIT, code)

    def kill(self) -> None:
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.kill()

    def close(self) -> str:
        """End the process and all that it started. Returns the tail of its stderr."""
        if not self._closed:
            try:
                self.exit_code(GRACE_SECONDS)
            finally:
                self._closed = True
                self.kill()
                if self._guard:
                    self._guard.communicate()
                self._child.wait()
            for thread in self._threads:
                thread.join(0.5)
        return self._stderr.decode(errors="replace").strip()
