"""What a visitor does. An action does not wait for Python's answer unless its docstring says so."""

from pathlib import Path
from urllib.parse import urljoin, urlsplit

from ..chromium import IS_IDLE
from ..servers import wait_until

KERNEL_ID = "JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId"
# Playwright's own `wait_for_function` would render a frame for each poll.
WAIT_FOR_IDLE = f"""() => new Promise((resolve, reject) => {{
    const check = () => {IS_IDLE} && (observer.disconnect(), clearTimeout(timer), resolve());
    const observer = new MutationObserver(check);
    const timer = setTimeout(() => reject(new Error("The page is still busy after 30 s")), 30_000);
    observer.observe(document, {{ subtree: true, attributeFilter: ["data-rm-state"] }});
    check();
}})"""

LOCATE_TARGET = f"""async (element) => {{
    if (!({IS_IDLE})) return ({WAIT_FOR_IDLE})();
    const {{ left, top, width, height }} = element.getClientRects()[0] ?? {{}};
    const [x, y] = [left + width / 2, top + height / 2];
    if (!width || element.disabled) return;
    if (element.contains(document.elementFromPoint(x, y))) return {{ x, y }};
    element.scrollIntoView({{ block: "center" }});
    // The scroll can build panels. Their IntersectionObserver reports after the next frame.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}}"""


def wait_for_idle(page):
    page.evaluate(WAIT_FOR_IDLE)


def wait_for_query(page, text):
    page.wait_for_function("text => decodeURIComponent(location.search).includes(text)", arg=text)


def get_figure(scope, name):
    return scope.locator(f'[data-figure="{name}"]').first


def get_box(scope, name):
    return scope.locator(f".rm-input-{name} input").first


def get_button(scope, name):
    return scope.get_by_role("button", name=name).first


def enter_text(scope, name, text):
    box = get_box(scope, name)
    box.fill(str(text))
    box.page.keyboard.press("Enter")


def type_text(scope, name, text):
    """Without Enter, and without leaving the box."""
    box = get_box(scope, name)
    box.click()
    box.page.keyboard.press("ControlOrMeta+a")
    box.page.keyboard.type(str(text))


def select_option(scope, name, label):
    scope.locator(f".rm-input-{name} select").first.select_option(label=label)


def locate_target(locator):
    """Return the element's center, once it is enabled and in view, and no pending answer can move it."""
    return wait_until(lambda: locator.evaluate(LOCATE_TARGET))


def press_button(scope, name):
    """Wait until the page is idle, and then click."""
    button = get_button(scope, name)
    button.page.mouse.click(**locate_target(button))


def upload_file(scope, label, data, name="file.csv"):
    scope.get_by_label(label, exact=True).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def import_roster(page, data, name="file.csv"):
    upload_file(page, "Upload", data, name)
    press_button(page, "Use as the roster")


def download_file(page, button_name, scope=None):
    with page.expect_download() as download:
        press_button(scope or page, button_name)
    return Path(download.value.path()).read_bytes()


def build_all_panels(page):
    """Scroll to each panel that is not built yet, and wait until the page is idle."""
    while unbuilt_count := page.locator(".rm-unbuilt").count():
        page.evaluate("document.querySelector('.rm-unbuilt')?.scrollIntoView()")
        page.wait_for_function(
            "count => document.querySelectorAll('.rm-unbuilt').length < count", arg=unbuilt_count
        )
    wait_for_idle(page)


def read_storage(page):
    """Wait until the page is idle, since one action can cause several writes, and return localStorage."""
    wait_for_idle(page)
    items = page.evaluate("({ ...localStorage })")
    return {key.removeprefix("rmwidgets:"): text for key, text in items.items()}


def write_storage(page, **texts):
    page.evaluate(
        "texts => Object.entries(texts).forEach(([k, v]) => (localStorage['rmwidgets:' + k] = v))", texts
    )


def reload_page(page):
    """Wait until the new page is idle."""
    page.reload()
    wait_for_idle(page)


def go_to(page, path):
    """As if typed into the same tab's address bar. Wait until the new page is idle.

    In a `built_warm` tab, Python keeps running, so the page counts as reached by a link within the site.
    """
    root, is_warm_tab = page.evaluate("[document.body.dataset.root, window.isWarmTab]")
    url = urljoin(page.url, root + path[1:] if path.startswith("/") else path)
    page.evaluate("url => rmwidgetsHost.navigate(url)", url) if is_warm_tab else page.goto(url)
    wait_for_idle(page)


def follow_link(page, name):
    """A link in the page, or else in its menu. Wait until the new page is idle."""
    wait_for_idle(page)
    if not page.locator("main, footer").get_by_role("link", name=name).count():
        page.get_by_text("All pages").click()
    link, previous_path = page.get_by_role("link", name=name).first, page.evaluate("location.pathname")
    page.mouse.click(**locate_target(link))
    page.wait_for_url(lambda url: urlsplit(url).path != previous_path, wait_until="commit")
    wait_for_idle(page)


def open_second_tab(page):
    """Wait until the new tab is idle."""
    second_page = page.context.new_page()
    second_page.goto(page.url)
    wait_for_idle(second_page)
    return second_page
