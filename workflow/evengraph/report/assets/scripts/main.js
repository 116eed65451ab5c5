// Show the view that the address names. The other files only define things, so their order is free.

let contents;
let latestRender = 0;
let mounts = [];
let cleanups = [];

// For drawing that needs its element's size. `mount` returns how to clean up after it.
function onceShown(mount) {
  mounts.push(mount);
}

function setStatus(text, busy = false) {
  document.getElementById("status").textContent = text;
  document.querySelector("main").setAttribute("aria-busy", busy);
}

const tabs = () => [...document.querySelectorAll("nav a")];

function currentView() {
  const names = tabs().map((tab) => tab.dataset.view);
  return names.includes(state.get("view")) ? state.get("view") : names[0];
}

async function buildView(name) {
  const views = {
    findings: findingsView,
    study: studyView,
    summary: summaryView,
    comparison: comparisonView,
    diagnose: diagnoseView,
  };
  try {
    return await views[name]?.(contents);
  } catch (error) {
    console.error(error);
    return warning(error.message);
  }
}

async function render() {
  const [ticket, name] = [++latestRender, currentView()];
  setStatus("Loading…", true);
  const view = el("div", { id: "view" }, await buildView(name));
  const own = mounts.splice(0);
  // A slow file must not replace what the reader has chosen since.
  if (ticket !== latestRender) return;
  for (const cleanup of cleanups.splice(0)) cleanup();
  keepingFocus(() => document.getElementById("view").replaceWith(view));
  showTemplateParts(name);
  const shown = await Promise.all(own.map((mount) => mount()));
  cleanups.push(...shown);
  if (ticket === latestRender) setStatus("");
}

function showTemplateParts(name) {
  for (const tab of tabs()) {
    tab.href = `#${stateWith({ view: tab.dataset.view })}`;
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  }
  const dataset = chooseDataset(contents.scenes).value;
  for (const part of document.querySelectorAll("[data-in-view]")) {
    part.hidden = part.dataset.inView !== name || (part.dataset.of ?? dataset) !== dataset;
  }
}

function openGuide() {
  document.getElementById("guide").showModal();
}

async function copyLink() {
  writeAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    setStatus("Link copied");
  } catch {
    setStatus("Copy the link from the address bar");
  }
}

function listenToShell() {
  for (const tab of tabs()) {
    tab.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      change({ view: tab.dataset.view });
    });
  }
  for (const button of document.querySelectorAll("#guide [data-score]")) {
    button.hidden = !tabs().some((tab) => tab.dataset.view === "diagnose");
    button.addEventListener("click", () => {
      document.getElementById("guide").close();
      const view = currentView() === "diagnose" ? "diagnose" : "comparison";
      change({ view, score: button.dataset.score, ...cleared(OF_ONE_NODE) });
    });
  }
  document.getElementById("open-guide").addEventListener("click", openGuide);
  document.getElementById("copy-link").addEventListener("click", copyLink);
  addEventListener("popstate", followAddress);
}

async function start() {
  // An audit holds all its data, which is unpacked now so that no click waits for it.
  const inline = [...document.querySelectorAll("script[id^=source-]")];
  await Promise.all(inline.map(({ id }) => load(id.slice("source-".length))));
  contents = await load("contents");
  listenToShell();
  await followAddress();
}
