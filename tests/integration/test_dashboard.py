"""The dashboard, in headless Chromium."""

import json
import os
from datetime import datetime, timedelta, timezone

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from staging import AWKWARD, Staged


class Dashboard(Staged):
    def setUp(self) -> None:
        super().setUp()
        self.blocked = self.awkward_report("json")
        self.use_bazel("5.3.0")
        self.ready = self.call("buildcheck", "--json", "--only", "bazel.*")

    def store(self, name: str, report: str, host: str, hours_old: int = 0) -> None:
        stored = json.loads(report)
        stored["host"]["name"] = host
        made = datetime.now(timezone.utc) - timedelta(hours=hours_old)
        stored["generated_at"] = made.strftime("%Y-%m-%dT%H:%M:%SZ")
        self.write(f"reports/{name}.json", json.dumps(stored))

    def open(self, *options: str) -> str:
        printed = self.call("buildcheck", "dashboard", "reports", "--output", "page.html", *options, folder=".")
        settings = webdriver.ChromeOptions()
        for option in ("--headless", "--no-sandbox", "--disable-dev-shm-usage",
                       "--host-resolver-rules=MAP * ~NOTFOUND"):
            settings.add_argument(option)
        settings.ignore_local_proxy_environment_variables()
        self.page = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=settings)
        self.addCleanup(self.page.quit)
        self.page.get((self.root / "page.html").as_uri())
        return printed

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"
        return list(self.page.execute_script(script, selector))

    def test_the_newest_report_wins_and_an_old_one_is_not_ready(self) -> None:
        self.store("z-before", self.blocked, "mended", 5)
        self.store("sub/after", self.ready, "mended", 1)
        self.store("old", self.ready, "forgotten", 30)
        self.store("odd", self.blocked, AWKWARD)
        self.write("reports/cut.json", self.ready[:300])
        os.mkfifo(self.root / "reports/pipe.json")
        self.assertIn("cut.json is truncated", self.open("--max-age", "24h"))
        self.assertEqual(self.texts("h1"), ["1 of 3 hosts ready"])
        self.assertEqual(self.texts("tbody th"), [AWKWARD, "forgotten", "mended"])
        self.assertRegex(self.texts("tbody tr")[1], "stale.*30 hours")
        self.assertEqual(self.texts(".version"), ["5.3.0 × 2", "7.4.1 × 1"])
        self.assertEqual(len(self.texts(".alert li")), 2)

        self.page.find_element(By.CSS_SELECTOR, "tbody button").send_keys(Keys.ENTER)
        self.assertIn(".bazelversion:1 says 5.3.0", self.texts(".evidence")[0])
        self.assertEqual(self.texts("img"), [])
        self.assertEqual(self.page.get_log("browser"), [])

    def test_a_large_fleet_is_filtered_by_keyboard(self) -> None:
        for number in range(1000):
            self.store(str(number), self.ready if number % 100 else self.blocked, f"rack-{number}")
        self.open()
        self.assertEqual(self.texts("#count"), ["Showing 100 of 1000 builds."])
        self.page.find_element(By.ID, "more").send_keys(Keys.SPACE)
        self.assertEqual(len(self.texts("tbody tr")), 200)
        self.page.find_element(By.CSS_SELECTOR, "#problems [open] button").send_keys(Keys.ENTER)
        self.assertEqual(len(self.texts("tbody tr")), 10)
        self.page.find_element(By.ID, "search").send_keys("RACK-3", Keys.ENTER)
        self.assertEqual(self.texts("tbody th"), ["rack-300"])

    def test_it_follows_the_colour_scheme(self) -> None:
        self.store("one", self.ready, "one")
        self.open()
        for scheme, colour in (("light", "rgba(255, 255, 255, 1)"), ("dark", "rgba(17, 20, 24, 1)")):
            self.page.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                      {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
            body = self.page.find_element(By.TAG_NAME, "body")
            self.assertEqual(body.value_of_css_property("background-color"), colour)
