"""Drive a page in Chromium."""

import csv
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class Reader:
    """An open page. `complaints` lists console messages, errors, and requests beyond its folder."""

    def __init__(self, browser, path, address=""):
        self.page = page = browser.new_page(viewport={"width": 1280, "height": 1400})
        self.complaints, self.requests = [], []
        local = (path.parent.as_uri() + "/", "data:", "blob:")
        page.set_default_timeout(30_000)
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("request", lambda r: r.url.startswith(local) or self.complaints.append(r.url))
        page.goto(f"{path.as_uri()}#{address}")
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()
        assert self.complaints == []

    def settle(self):
        self.page.wait_for_selector("main[aria-busy=false]", state="attached")
        self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def click(self, selector):
        self.page.click(selector)
        self.settle()

    def show(self, view):
        self.click(f"nav [data-view={view}]")

    def choose(self, **labels):
        for menu, label in labels.items():
            self.page.select_option(f"select#{menu}", label=str(label))
            self.settle()

    def text(self, selector="main"):
        return self.page.inner_text(selector)

    def rows(self, table):
        script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        return self.page.eval_on_selector_all(f"#{table} tbody tr", script)

    def download(self, button):
        with self.page.expect_download() as saved:
            self.page.click(button)
        return saved.value.path()

    def saved_rows(self, table):
        with self.download(f"#{table}-csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def picture(self, canvas):
        self.settle()
        return self.page.eval_on_selector(f"#{canvas}", "canvas => canvas.toDataURL()")
