# Run by the interpreter under test, which may be Python 2.7. Prints one "key value" line for each fact.
# It imports no installed package: that is slow, and may run anything. With --pip it does as `pip --version`.
import os
import pkgutil
import site
import sys
import sysconfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def print_facts():
    # type: () -> None
    print("version %d.%d.%d" % tuple(sys.version_info[:3]))
    print("include %s" % sysconfig.get_config_var("INCLUDEPY"))
    print("prefix %s" % getattr(sys, "base_prefix", sys.prefix))
    print("libraries %s" % sysconfig.get_config_var("LIBDIR"))
    print("libraries %s" % sysconfig.get_config_var("LIBPL"))
    for name in ("CC", "CXX", "AR"):
        print("tool %s %s" % (name, sysconfig.get_config_var(name) or ""))
    print("isolated %d" % (sys.prefix != getattr(sys, "base_prefix", sys.prefix)))
    print("managed %d" % os.path.exists(os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")))
    for folder in sys.path:
        print("folder %s" % folder)
        for entry in entries_of(folder):
            stem, ending = os.path.splitext(entry)
            path = os.path.join(folder, entry)
            if ending in (".dist-info", ".egg-info", ".egg") and os.path.exists(path):
                print("distribution %s" % (stem if "-" in stem else stem + version_in(path)))
    for module in pkgutil.iter_modules():
        print("module %s" % module[1])


def version_in(egg_info):
    # type: (str) -> str
    """Such as "-1.2". The .egg-info of an editable install has no version in its name."""
    file = os.path.join(egg_info, "PKG-INFO")
    if not os.access(file, os.R_OK):
        return ""
    with open(file, "rb") as lines:
        versions = [line.split()[-1] for line in lines if line.startswith(b"Version: ")]
    return "-" + versions[0].decode("ascii", "ignore") if versions else ""


def print_pip_version():
    # type: () -> None
    import runpy
    import socket
    socket.has_ipv6 = False  # or pip opens a socket, to see whether it can
    sys.argv = ["pip", "--version"]
    try:
        runpy.run_module("pip", run_name="__main__")
    except SystemExit as ending:
        if ending.code:
            raise


def entries_of(folder):
    # type: (str) -> list[str]
    return sorted(os.listdir(folder)) if os.path.isdir(folder) and os.access(folder, os.R_OK) else []


def is_of_an_installer(name):
    # type: (str) -> bool
    """The code in these .pth files depends on no other file."""
    starts = ("distutils-precedence.", "_virtualenv.", "__editable__", "easy-install.")
    return name.startswith(starts) or name.endswith("-nspkg.pth")


def files_read_at_start():
    # type: () -> list[str] | None
    """Starts Python again, and watches the code of .pth files and sitecustomize.py. None if that cannot tell."""
    import subprocess
    command = [sys.executable, "-S", __file__, "--watch"]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, universal_newlines=True)
    lines = child.communicate()[0].splitlines()
    files = [line[5:] for line in lines if line.startswith("uses ")]
    return files if child.returncode == 0 else None


def watch_start():
    # type: () -> None
    def note(event, arguments):
        # type: (str, tuple[object, ...]) -> None
        if event.startswith(("subprocess.", "os.system", "os.exec", "os.posix_spawn", "socket.", "ctypes.")):
            os._exit(1)
        if event in ("open", "os.listdir", "os.scandir", "stat") and isinstance(arguments[0], (str, os.PathLike)):
            print("uses %s" % os.fspath(arguments[0]))

    def watched(stat):
        # type: (Callable[..., os.stat_result]) -> Callable[..., os.stat_result]
        def call(*arguments, **options):
            # type: (object, object) -> os.stat_result
            note("stat", arguments)
            return stat(*arguments, **options)
        return call

    # Before Python 3.8 this fails, and then nothing is cached.
    sys.addaudithook(note)
    os.stat, os.lstat = watched(os.stat), watched(os.lstat)
    site.main()


def write_trace():
    # type: () -> None
    """Lists what the answer rests on, for the cache: also the folders that would be searched if they were there."""
    beside = os.path.dirname(sys.executable)
    used = sys.path + site.getsitepackages() + [site.getusersitepackages()]
    used += [os.path.join(folder, "pyvenv.cfg") for folder in (beside, os.path.dirname(beside))]
    used += [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    hooks = [getattr(sys.modules.get(name), "__file__", os.__file__) for name in ("sitecustomize", "usercustomize")]
    runs_own_code = any(os.path.dirname(hook) != os.path.dirname(os.__file__) for hook in hooks)
    for folder in sys.path:
        for entry in entries_of(folder):
            path = os.path.join(folder, entry)
            if entry.endswith(".pth"):
                with open(path) as file:
                    lines = list(file)
                used += [path] + [os.path.join(folder, line.strip()) for line in lines if " " not in line[:7]]
                if any(line.startswith(("import ", "import\t")) for line in lines) and not is_of_an_installer(entry):
                    runs_own_code = True
            elif entry.endswith(".egg-info"):
                used.append(os.path.join(path, "PKG-INFO"))
            elif "." not in entry and entry != "__pycache__":
                used.append(path)
    read_at_start = files_read_at_start() if runs_own_code else []
    used += read_at_start or []
    with open("trace.python", "w") as trace:
        trace.write("initialize program: %s\n" % sys.executable + "".join("uses %s\n" % path for path in used))
        trace.write("may use any file\n" if read_at_start is None else "")


is_traced = "--trace" in sys.argv
if "--watch" in sys.argv:
    watch_start()
elif "--pip" in sys.argv:
    print_pip_version()
else:
    print_facts()
if is_traced:
    write_trace()
