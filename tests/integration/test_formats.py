"""Each format, read by its consumer, with text in it that tries to be markup."""

import re
import socket
import subprocess
import time
import urllib.request
from xml.etree import ElementTree

from staging import REPOSITORY, Staged


class Formats(Staged):
    def test_junit(self) -> None:
        suite = ElementTree.fromstring(self.awkward_report("junit"))
        cases = {case.attrib["name"]: case[0] for case in suite.iter("testcase")}
        self.assertEqual([cases[name].tag for name in ("bazel.version", "site.odd", "cpu.features")],
                         ["failure", "system-out", "skipped"])
        self.assertIn("<img src=x", cases["site.odd"].text or "")
        self.assertEqual(ElementTree.fromstring(self.awkward_report("junit", "--strict")).get("failures"), "2")

    def test_markdown(self) -> None:
        html = self.call("cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", text=self.awkward_report("markdown"))
        self.assertLessEqual(set(re.findall(r"<(\w+)", html)),
                             set("h2 h3 p strong pre code details summary table thead tbody tr th td".split()))
        self.assertRegex(html, r"<td>warn</td>\n<td>&lt;/script&gt;.* `a` \*b\* \|c\| ")

    def test_only_annotations_are_commands_to_github(self) -> None:
        annotations = ["::error title=bazel.version::", "::warning title=site.odd::"]
        for form, commands in (("github", annotations), ("text", [])):
            report = self.awkward_report(form)
            self.assertEqual(re.findall(r"^\s*::.*?::", report, re.MULTILINE), commands)
            self.assertNotIn("##[", report)
        self.assertIn("100%25", self.awkward_report("github"))

    def test_promtool_takes_the_metrics_and_alerts(self) -> None:
        labels = [word for name in ("a.b", "a-b", "status", "__name__") for word in ("--label", f"{name}=1")]
        self.assertEqual(self.call("promtool", "check", "metrics", text=self.awkward_report("prometheus", *labels)), "")
        cases = REPOSITORY / "tests/integration/alerts_test.yml"
        self.assertIn("SUCCESS", self.call("promtool", "test", "rules", cases))

    def test_the_exporter_serves_the_files_of_two_targets(self) -> None:
        self.awkward_report("text", "--write", f"prometheus={self.root}/a.prom", "--label", "host=pool")
        self.call("buildcheck", "--target", "paddle", "--only", "cpu.features", "--write", "prometheus=../b.prom")
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{unused.getsockname()[1]}"
        exporter = self.enterContext(subprocess.Popen(
            ["prometheus-node-exporter", f"--web.listen-address={address}", "--collector.disable-defaults",
             "--collector.textfile", f"--collector.textfile.directory={self.root}"], stderr=subprocess.DEVNULL))
        self.addCleanup(exporter.kill)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        metrics = ""
        deadline = time.monotonic() + 60
        while not metrics and time.monotonic() < deadline:
            try:
                metrics = opener.open(f"http://{address}/metrics").read().decode()
            except OSError:
                time.sleep(0.1)
        self.assertIn("node_textfile_scrape_error 0", metrics)
        self.assertRegex(metrics, r'buildcheck_ready\{host="pool",release="2.12.0",target="tensorflow",team=".*"\} 0')
        self.assertRegex(metrics, r'buildcheck_ready\{.*target="paddle".*\} 1')

    def test_a_file_that_does_not_fit_leaves_the_old_one(self) -> None:
        old = self.write("out/report.json", "old")
        self.call("prlimit", "--fsize=500", "buildcheck", "--only", "cpu.features", "--write", f"json={old}", code=2)
        self.assertEqual([file.read_text() for file in old.parent.iterdir()], ["old"])
