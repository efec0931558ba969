"use strict";

const fleet = JSON.parse(document.getElementById("data").textContent);
const SIGNS = {
  fail: "✗", error: "?", warn: "!", note: "i", skip: "–", pass: "✓",
  blocked: "✗", undetermined: "?", stale: "◷", ready: "✓",
};
const STATUSES = ["fail", "error", "warn", "note", "skip", "pass"];
const STATES = ["ready", "blocked", "undetermined", "stale"];
const PAGE_ROWS = 100;
const MOST_CASES = 5;
const MOST_LEVEL_HEADINGS = 5;

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const isTrouble = (finding) => ["fail", "error", "warn"].includes(finding?.status);

// Strings become text nodes, so nothing from a report is ever read as markup.
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

const signed = (name, text = name) => make("span", { class: name }, `${SIGNS[name]} ${text}`);

function inWords(seconds) {
  for (const [unit, size, least] of [["day", 86400, 2], ["hour", 3600, 1], ["minute", 60, 1]]) {
    if (seconds >= size * least) return counted(Math.floor(seconds / size), unit);
  }
  return counted(Math.max(seconds, 0), "second");
}

function findingBox(finding, lead) {
  return make("div", { class: "finding" },
    make("p", {}, signed(finding.status), " ", make("b", {}, lead), " ", finding.summary),
    finding.evidence.length > 0 && make("ul", { class: "quiet" }, finding.evidence.map((line) => make("li", {}, line))),
    finding.symptom && make("p", { class: "quiet" }, "The build would print: ", make("code", {}, finding.symptom)),
    finding.fixes.map((fix) => [
      make("p", {}, make("b", {}, "Fix: "), fix.summary),
      fix.lines.length > 0 && make("pre", {}, fix.lines.join("\n")),
    ]));
}

function showHeader() {
  const made = new Date(fleet.madeAt * 1000).toISOString().slice(0, 16).replace("T", " ");
  byId("made").append(` · made ${made} UTC · a report is stale after ${inWords(fleet.maxAge)}`);
  byId("states").append(`${counted(fleet.rows.length, "build")}: `);
  for (const state of STATES) {
    const count = fleet.rows.filter((row) => row.state === state).length;
    if (count === 0) continue;
    byId("bar").append(make("span", { class: state, style: `flex: ${count}` }));
    byId("states").append(signed(state, `${count} ${state}`), " ");
  }
  const pageAge = Math.floor(Date.now() / 1000) - fleet.madeAt;
  if (pageAge > fleet.maxAge) {
    byId("alerts").append(make("p", { class: "alert" }, `This page is ${inWords(pageAge)} old, so all of it is stale.`));
  }
  if (fleet.damaged.length > 0) {
    const list = make("details", { class: "alert" },
      make("summary", {}, `${counted(fleet.damaged.length, "file")} could not be read`),
      make("ul", {}, fleet.damaged.map((reason) => make("li", {}, reason))));
    list.open = fleet.damaged.length <= 3;
    byId("alerts").append(list);
  }
}

function showProblems() {
  for (const problem of fleet.problems) {
    const filter = make("button", { type: "button" }, "Show these hosts");
    filter.addEventListener("click", () => {
      byId("filters").reset();
      byId("problem").value = problem.id;
      showGrid();
      byId("problem").focus();
    });
    const others = problem.cases.length - MOST_CASES;
    byId("problems").append(make("details", {},
      make("summary", {}, make("span", {}, counted(problem.hosts, "host")), signed(problem.status), make("b", {}, problem.id)),
      problem.cases.slice(0, MOST_CASES).map((one) => findingBox(fleet.findings[one.finding], `${counted(one.count, "build")}:`)),
      others > 0 && make("p", { class: "quiet" }, `And ${counted(others, "other case")}.`),
      make("p", {}, filter)));
  }
  if (fleet.problems.length === 0) byId("problems").append("None.");
  else byId("problems").children[Math.max(0, fleet.problems.findIndex((one) => one.status === "fail"))].open = true;
}

function showDrifts() {
  for (const drift of fleet.drifts) {
    byId("drifts").append(make("div", { class: "drift" },
      make("div", {}, make("b", {}, drift.id), make("span", { class: "quiet" }, ` for ${drift.build}`)),
      drift.versions.map((one) => make("span", { class: "version" }, one.version, make("span", { class: "quiet" }, ` × ${one.count}`)))));
  }
  if (fleet.drifts.length === 0) byId("drifts").append("None.");
}

function evidenceRow(row, width) {
  const findings = [...row.checks.values()].sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  const boxes = (wanted) => findings.filter((one) => isTrouble(one) === wanted).map((one) => findingBox(one, one.id));
  const rest = boxes(false);
  return make("tr", { class: "evidence" }, make("td", { colspan: width },
    make("p", { class: "quiet" }, [row.system, ...row.labelTexts, `judged ${row.verdict} in ${row.file}`].join(" · ")),
    make("pre", {}, row.command),
    boxes(true),
    make("details", {}, make("summary", {}, counted(rest.length, "other check")), rest)));
}

function hostRow(row, columns) {
  const opener = make("button", { type: "button", "aria-expanded": "false", title: row.host }, row.host);
  const cell = (id) => {
    const finding = row.checks.get(id);
    if (!finding) return make("td", { class: "cell", "aria-label": "does not apply" });
    const { status, summary } = finding;
    return make("td", { class: `cell ${status}`, "aria-label": status, title: `${id}: ${summary}` }, SIGNS[status]);
  };
  const line = make("tr", {},
    make("th", { scope: "row" }, opener),
    make("td", {}, row.build),
    make("td", {}, signed(row.state), row.isPartial && make("span", { class: "quiet" }, " (some checks left out)")),
    make("td", {}, row.age < -3600 ? "in the future" : inWords(row.age)),
    columns.map(cell));
  opener.addEventListener("click", () => {
    const wasOpen = opener.getAttribute("aria-expanded") === "true";
    opener.setAttribute("aria-expanded", String(!wasOpen));
    if (wasOpen) line.nextSibling.remove();
    else line.after(evidenceRow(row, line.children.length));
  });
  return line;
}

// Rows are drawn a page at a time, so that a large fleet stays quick.
function showGrid() {
  const [state, build, problem] = ["state", "build", "problem"].map((id) => byId(id).value);
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const rows = fleet.rows.filter((row) =>
    (!state || row.state === state) && (!build || row.build === build) &&
    (!problem || isTrouble(row.checks.get(problem))) && words.every((word) => row.searchText.includes(word)));
  const columns = [...new Set(byId("all-checks").checked ? fleet.findings.map((one) => one.id) : fleet.problems.map((one) => one.id))];

  const { tHead: head, tBodies: [body] } = byId("grid");
  head.classList.toggle("crowded", columns.length > MOST_LEVEL_HEADINGS);
  head.replaceChildren(make("tr", {},
    ["Host", "Build", "State", "Age"].map((name) => make("th", { scope: "col" }, name)),
    columns.map((id) => make("th", { scope: "col", class: "check" }, make("span", {}, id)))));
  body.replaceChildren();
  let shown = 0;
  const addPage = () => {
    const lines = rows.slice(shown, shown + PAGE_ROWS).map((row) => hostRow(row, columns));
    body.append(...lines);
    shown += lines.length;
    byId("count").textContent = `Showing ${shown} of ${counted(rows.length, "build")}.`;
    byId("more").hidden = shown === rows.length;
    return lines[0];
  };
  addPage();
  byId("more").onclick = () => addPage().querySelector("button").focus();
}

function setUpFilters() {
  for (const row of fleet.rows) {
    row.checks = new Map(row.findings.map((number) => [fleet.findings[number].id, fleet.findings[number]]));
    row.labelTexts = Object.entries(row.labels).map(([key, value]) => `${key}=${value}`);
    row.searchText = [row.host, row.build, row.system, ...row.labelTexts].join(" ").toLowerCase();
  }
  const offer = (id, values) => byId(id).append(...values.map((value) => make("option", { value }, value)));
  offer("state", STATES);
  offer("build", [...new Set(fleet.rows.map((row) => row.build))].sort());
  offer("problem", fleet.problems.map((problem) => problem.id));
  byId("legend").append(...STATUSES.flatMap((status) => [signed(status), " "]));
  byId("filters").addEventListener("input", showGrid);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
}

showHeader();
showProblems();
showDrifts();
setUpFilters();
showGrid();
