#!/usr/bin/env python3
"""Times `buildcheck explain` on logs of 1 GB, beside `grep -F` with the same fragments.

Usage: scripts/benchmark_explain.py [PROGRAM]. It needs GNU time, and 1 GB in the temporary folder.
"""

import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SIZE = 10**9
PROGRESS = "[{0:,} / 14,094] Compiling tensorflow/core/kernels/cwise_op_{0}.cc; 12s local ... (8 actions running)\n"
WARNING = ("\x1b[01mexternal/upb/upb.c:{0}:10:\x1b[m \x1b[01;35mwarning: \x1b[mdefining a type within ‘offsetof’ is a "
           "Clang extension [-Wgnu-offsetof-extensions]\n  192 |   n &= ~(upb_alignof(upb_arena) - 1);\n")
CAUSE = b"gcc: fatal error: Killed signal terminated program cc1plus\n"


def write_log(file: Path, block: str) -> None:
    data = block.encode()
    with file.open("wb") as log:
        for _ in range(SIZE // len(data) + 1):
            log.write(data)
        log.write(CAUSE)


def measure(command: list[str], expected: str) -> str:
    """The median speed of three runs, and the most memory that any took."""
    seconds, kilobytes = [], []
    for _ in range(3):
        run = subprocess.run(["/usr/bin/time", "-f", "%e %M", *command], cwd="/", capture_output=True, text=True,
                             env={"LC_ALL": "C", "PATH": "/usr/bin:/bin"}, check=True)
        assert expected in run.stdout, run.stdout
        seconds.append(float(run.stderr.split()[-2]))
        kilobytes.append(int(run.stderr.split()[-1]))
    return f"{SIZE / 1e6 / statistics.median(seconds):.0f} MB/s, {max(kilobytes) / 1000:.0f} MB"


def main() -> None:
    program = str(Path(sys.argv[1] if len(sys.argv) > 1 else "build/release/buildcheck").resolve())
    listed = subprocess.check_output([program, "list", "symptoms"], text=True).splitlines()
    fragments = {max(re.split("[…'\"`]", line.split(maxsplit=1)[1]), key=len) for line in listed}
    progress = "".join(PROGRESS.format(step) for step in range(10_000))
    noisy = "".join(PROGRESS.format(step) + (WARNING.format(step) if step % 5 == 0 else "") for step in range(10_000))
    logs = {"progress lines": progress, "with coloured warnings": noisy, "no line ends": progress.replace("\n", " ")}

    print(f"| Log | explain | grep -F, {len(fragments)} fragments |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        log, patterns = Path(folder, "log"), Path(folder, "fragments")
        patterns.write_text("\n".join(sorted(fragments)))
        for name, block in logs.items():
            write_log(log, block)
            ours = measure([program, "explain", str(log)], "system.memory")
            print(f"| {name} | {ours} | {measure(['grep', '-acFf', str(patterns), str(log)], '')} |", flush=True)


if __name__ == "__main__":
    main()
