#!/usr/bin/env python3
"""Times buildcheck on a sound host, beside envinfo and beside its own child commands.

Usage: scripts/benchmark.py [PROGRAM [CHECKOUT]...]
Each CHECKOUT is a real TensorFlow tree or a CMake project, to be timed too.
It needs GNU time, npm and micromamba, and installs into build/benchmark.
"""

import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "build/benchmark"
PROGRAM = str(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "build/release/buildcheck")
ENVINFO = [str(TOOLS / "node_modules/.bin/envinfo"), "--system", "--binaries", "--utilities", "--languages"]
ROUNDS = 9


def install_tools() -> None:
    if not Path(ENVINFO[0]).exists():
        subprocess.run(["npm", "install", "--prefix", TOOLS, "envinfo"], check=True, stdout=sys.stderr)
    if not (TOOLS / "conda").exists():
        subprocess.run(["micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge",
                        "--prefix", TOOLS / "conda", "bazel=7.4.1", "clang=18", "clangxx=18", "gxx=14", "lld=18",
                        "patchelf"],
                       check=True, stdout=sys.stderr)


def rc_lines(count: int) -> str:
    """Shaped like TensorFlow's, in which most lines belong to configs that are not used."""
    return "".join(f"build{f':config{n // 5}' if n % 10 else ''} --define=name{n}=value\n" for n in range(count))


def unpacked(text: str) -> list[str]:
    """The fields of a cache entry, each of which follows its length."""
    fields = []
    while text:
        size, text = text.split(":", 1)
        fields.append(text[:int(size)])
        text = text[int(size):]
    return fields


class Host:
    """A small TensorFlow 2.20 checkout, with the real Bazel and Clang that it wants."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.checkout = root / "tensorflow"
        clang = TOOLS / "conda/bin/clang"
        for name, text in {"configure.py": "", "tensorflow/BUILD": "", "tensorflow/tools/pip_package/BUILD": "",
                           "tensorflow/tf_version.bzl": 'TF_VERSION = "2.20.0"\n', ".bazelversion": "7.4.1\n",
                           "requirements_lock_3_11.txt": ""}.items():
            self.write(name, text)
        rpath = f"-Wl,-rpath,{TOOLS}/conda/lib"
        self.write(".tf_configure.bazelrc", f"build --repo_env=CC={clang} --repo_env=HERMETIC_PYTHON_VERSION=3.11\n"
                                            f"build --linkopt={rpath} --host_linkopt={rpath}\n"
                                            "build --copt=-Wno-gnu-offsetof-extensions\n")
        self.write(".bazelrc", "import %workspace%/.tf_configure.bazelrc\nimport %workspace%/more.rc\n")
        self.write("more.rc", rc_lines(500))
        (root / "bin").mkdir()
        for name, real in (("bazel", "bazel-real"), ("patchelf", "patchelf"), ("ld.lld", "ld.lld")):
            (root / "bin" / name).symlink_to(TOOLS / "conda/bin" / real)
        node = Path(shutil.which("node") or "/usr/bin/node").parent
        self.env = {"HOME": str(root), "PATH": f"{root}/bin:{node}:/usr/bin:/bin"}

    def write(self, name: str, text: str) -> None:
        (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (self.checkout / name).write_text(text)

    def start(self, command: list[str]) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(command, cwd=self.checkout, env=self.env, stdout=subprocess.DEVNULL)

    def seconds(self, command: list[str], is_cold: bool = False) -> float:
        if is_cold:
            shutil.rmtree(self.root / ".cache", ignore_errors=True)
        started = time.perf_counter()
        assert self.start(command).wait() == 0, command
        return time.perf_counter() - started

    def warm(self, command: list[str]) -> tuple[float, float]:
        """The median seconds, and the peak megabytes."""
        time.sleep(0.1)  # what has only just changed is not cached
        self.seconds(command)
        self.seconds(["/usr/bin/time", "-f", "%M", "-o", str(self.root / "peak"), *command])
        seconds = statistics.median(self.seconds(command) for _ in range(3 * ROUNDS))
        return seconds, int((self.root / "peak").read_text()) / 1000

    def cold_megabytes(self) -> float:
        """GNU time would count the compilers too."""
        shutil.rmtree(self.root / ".cache")
        process, kilobytes = self.start([PROGRAM]), 0
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            kilobytes = int(found[1]) if found else kilobytes
        return kilobytes / 1000

    def children(self) -> list[str]:
        """A command that starts, on all cores, what the cache says that a cold run started."""
        time.sleep(0.1)  # what has only just changed is not cached
        self.seconds([PROGRAM], is_cold=True)
        scripts = []
        for number, entry in enumerate((self.root / ".cache").rglob("*.run")):
            key = unpacked(unpacked(entry.read_text(encoding="latin-1"))[1])[0]
            *commands, environment, files = map(unpacked, unpacked(key)[3:])
            if commands[0][0] == "<search>":
                continue
            folder = self.root / f"child{number}"
            folder.mkdir()
            for name, text in zip(files[::2], files[1::2]):
                (folder / name).write_text(text, encoding="latin-1")
            variables = shlex.join(f"{name}={value}" for name, value in zip(environment[::2], environment[1::2]))
            steps = " && ".join(shlex.join(step) for step in commands)
            script = f"cd <scratch>; export {variables}; exec 2>/dev/null; {steps}; true"
            (folder / "run").write_text(script.replace("<scratch>", str(folder)))
            scripts.append(f"{folder}/run\n")
        (self.root / "children").write_text("".join(scripts))
        return ["xargs", "-a", str(self.root / "children"), "-n", "1", "-P", str(len(os.sched_getaffinity(0))), "sh"]


def row(case: str, result: str, target: str) -> None:
    print(f"| {case} | {result} | {target} |", flush=True)


def compare_runs(host: Host) -> None:
    children = host.children()
    rounds = [(host.seconds(ENVINFO), host.seconds(children), host.seconds([PROGRAM], is_cold=True))
              for _ in range(ROUNDS)]
    envinfo, xargs, cold = (statistics.median(times[column] for times in rounds) for column in range(3))
    warm, warm_megabytes = host.warm([PROGRAM, "--strict"])
    row("Warm run", f"{warm * 1000:.1f} ms: {warm / envinfo:.3f} of envinfo's {envinfo:.2f} s", "0.03")

    path = host.env["PATH"]
    (host.root / "wrapper").mkdir()
    (host.root / "wrapper/bazel").write_text(f'#!/bin/sh\nexec {TOOLS}/conda/bin/bazel "$@"\n')
    (host.root / "wrapper/bazel").chmod(0o755)
    host.env["PATH"] = f"{host.root}/wrapper:{path}"
    wrapped, inside = host.warm([PROGRAM])[0], host.warm([str(host.root / "wrapper/bazel"), "--version"])[0]
    row("Warm run with conda's `bazel` script",
        f"{wrapped * 1000:.1f} ms: {wrapped / envinfo:.3f}. The script alone takes {inside * 1000:.1f} ms", "0.1")
    host.env["PATH"] = path

    row("Cold run", f"{cold:.2f} s: {cold / envinfo:.2f} of envinfo", "1.2")
    row("Cold run, against its children under `xargs -P`", f"{cold / xargs:.2f} times their {xargs:.2f} s", "1.15")
    row("Peak memory", f"{warm_megabytes:.1f} MB warm, {host.cold_megabytes():.1f} MB cold", "20 MB")


def compare_sizes(host: Host) -> None:
    path = host.env["PATH"]
    report = json.loads(subprocess.check_output([PROGRAM, "--json"], cwd=host.checkout, env=host.env))

    def with_rc_lines(count: int) -> list[str]:
        host.write("more.rc", rc_lines(count))
        return [PROGRAM]

    def with_path_entries(count: int) -> list[str]:
        for number in range(count):
            (host.root / f"path/{number}").mkdir(parents=True, exist_ok=True)
        host.env["PATH"] = "".join(f"{host.root}/path/{number}:" for number in range(count)) + path
        return [PROGRAM]

    def with_site_checks(count: int) -> list[str]:
        host.write("site.toml", "".join(f'[[check]]\nid = "site.n{n}"\nkind = "file"\nfile = "configure.py"\n'
                                        for n in range(count)))
        return [PROGRAM, "--config", "site.toml"]

    def with_reports(count: int) -> list[str]:
        for number in range(count):
            report["host"]["name"] = f"host-{number}"
            host.write(f"reports{count}/{number}.json", json.dumps(report))
        return [PROGRAM, "dashboard", f"reports{count}", "--output", "fleet.html"]

    cases: list[tuple[str, int, Callable[[int], list[str]]]] = [
        ("rc lines", 500, with_rc_lines), ("PATH entries", 20, with_path_entries),
        ("site checks", 20, with_site_checks), ("reports", 100, with_reports)]
    for name, usual, stage in cases:
        (more_seconds, more_memory), (seconds, memory) = host.warm(stage(10 * usual)), host.warm(stage(usual))
        row(f"{10 * usual:,} {name} against {usual}",
            f"{more_seconds / seconds:.1f} times the time ({more_seconds * 1000:.0f} ms), "
            f"{more_memory / memory:.1f} times the memory", "10")


def time_real_tree(host: Host, checkout: str) -> None:
    """Its ROCm rule is followed with the host's own ROCm, or with none. Any verdict will do."""
    for target in ("tensorflow", "tensorflow-rocm"):
        command = [PROGRAM, "--source", checkout, "--target", target]
        seconds, megabytes = host.warm(["sh", "-c", shlex.join(command) + "; true"])
        row(f"Warm run on a real tree, as `{target}`", f"{seconds * 1000:.1f} ms, {megabytes:.1f} MB", "50 ms, 30 MB")


def time_cmake_project(host: Host, checkout: str) -> None:
    """The real configure step is run on it once, with a build folder elsewhere."""
    with tempfile.TemporaryDirectory() as output:
        configure = ["cmake", "-S", checkout, "-B", output]
        command = ["sh", "-c", shlex.join([PROGRAM, "--", *configure]) + "; true"]
        seconds, megabytes = host.warm(command)
        row(f"Warm run on {Path(checkout).name}", f"{seconds * 1000:.1f} ms, {megabytes:.1f} MB", "100 ms, 50 MB")
        cold, real = (wall_time(words, host) for words in ([PROGRAM, "--no-cache", "--", *configure], configure))
        row(f"Cold run on {Path(checkout).name}", f"{cold:.1f} s, and the real configure step {real:.1f} s", "half")


def wall_time(command: list[str], host: Host) -> float:
    start = time.monotonic()
    subprocess.run(command, env=host.env, capture_output=True, check=False)
    return time.monotonic() - start


def main() -> None:
    install_tools()
    print("| Case | Result | Target, at most |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        compare_runs(host)
        for checkout in sys.argv[2:]:
            is_cmakes = Path(checkout, "CMakeLists.txt").exists()
            (time_cmake_project if is_cmakes else time_real_tree)(host, str(Path(checkout).resolve()))
        compare_sizes(host)


if __name__ == "__main__":
    main()
