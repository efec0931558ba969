#!/usr/bin/env python3
"""Prints data/bazel-options.txt: every option that any of the given Bazel programs knows.

Usage: scripts/list_bazel_options.py MAJOR=BAZEL... > data/bazel-options.txt, with the oldest Bazel first.
"""

import base64
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

# Fields of FlagInfo in Bazel's bazel_flags.proto.
NAME, HAS_NEGATIVE_FLAG, COMMANDS, REQUIRES_VALUE, OLD_NAME = 1, 2, 4, 10, 11


def read_varint(data: Iterator[int]) -> int:
    number = 0
    for shift, byte in enumerate(data):
        number |= (byte & 0x7F) << (7 * shift)
        if byte < 0x80:
            break
    return number


def fields(message: bytes) -> Iterator[tuple[int, bytes]]:
    """A number is given as one byte, which is enough for the booleans that are read."""
    data = iter(message)
    while key := read_varint(data):
        number = read_varint(data)
        is_text = key & 7 == 2
        yield key >> 3, bytes(next(data) for _ in range(number)) if is_text else bytes([min(number, 1)])


def ask(bazel: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as output:
        Path(folder, "WORKSPACE").touch()
        command = [bazel, "--batch", f"--output_user_root={output}", "help", "flags-as-proto"]
        return base64.b64decode(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def options_of(bazel: str) -> Iterator[tuple[str, bool]]:
    """Each name, and whether it takes a value."""
    for _, flag in fields(ask(bazel)):
        pairs = list(fields(flag))
        info = dict(pairs)
        is_switch = info[REQUIRES_VALUE] == b"\0" if REQUIRES_VALUE in info else info.get(HAS_NEGATIVE_FLAG) == b"\1"
        prefixes = {"startup:" if command == b"startup" else "" for field, command in pairs if field == COMMANDS}
        for name in filter(None, (info[NAME], info.get(OLD_NAME))):
            yield from ((prefix + name.decode(), not is_switch) for prefix in prefixes)


def main() -> None:
    takes_value: dict[str, bool] = {}
    majors: dict[str, list[str]] = {}
    for argument in sys.argv[1:]:
        major, bazel = argument.split("=", 1)
        for name, needs_value in options_of(bazel):
            takes_value[name] = needs_value
            majors.setdefault(name, []).append(major)
    print("# Made by scripts/list_bazel_options.py: the name, the first and last major, and = if it takes a value.")
    for name, seen in sorted(majors.items()):
        print(name, seen[0], seen[-1], *["="] * takes_value[name])


if __name__ == "__main__":
    main()
