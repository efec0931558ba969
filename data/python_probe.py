# Run by the interpreter under test, which may be Python 2.7. Prints one "key value" line for each fact.
# It imports no installed package: that is slow, and may run anything. With --pip it does as `pip --version`.
import os
import pkgutil
import sys
import sysconfig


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
    """In the folder's own order, since of two versions of a package pip takes the first."""
    return os.listdir(folder) if os.path.isdir(folder) and os.access(folder, os.R_OK) else []


if "--pip" in sys.argv:
    print_pip_version()
else:
    print_facts()
