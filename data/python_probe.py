# Run by the interpreter under test, which may be Python 2.7. Prints one "key value" line for each fact.
# It imports no installed package: that is slow, and may run anything.
import os
import pkgutil
import sys
import sysconfig

print("version %d.%d.%d" % tuple(sys.version_info[:3]))
print("include %s" % sysconfig.get_config_var("INCLUDEPY"))
print("prefix %s" % getattr(sys, "base_prefix", sys.prefix))
print("libraries %s" % sysconfig.get_config_var("LIBDIR"))
print("libraries %s" % sysconfig.get_config_var("LIBPL"))
print("isolated %d" % (sys.prefix != getattr(sys, "base_prefix", sys.prefix)))
print("managed %d" % os.path.exists(os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")))

for folder in sys.path:
    print("folder %s" % folder)
    if os.path.isdir(folder) and os.access(folder, os.R_OK):
        for entry in sorted(os.listdir(folder)):
            stem, ending = os.path.splitext(entry)
            if ending in (".dist-info", ".egg-info", ".egg"):
                print("distribution %s" % stem)

for module in pkgutil.iter_modules():
    print("module %s" % module[1])
