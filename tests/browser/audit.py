from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".panel, dialog")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.id || "page")"""
# What is half under a sticky bar counts as a small target, though scrolling uncovers it.
UNSTICK = """(position) => document.querySelectorAll(".dock, .setup-foot, .dialog-head")
    .forEach((bar) => (bar.style.position = position))"""
AXE = Axe()


def faults_of(page):
    """What axe-core finds against WCAG 2.2 AA, and whatever scrolls sideways."""
    page.wait_for_load_state()
    # To preload, axe would add a style element, which the content security policy refuses.
    options = {"runOnly": WCAG, "preload": False, "resultTypes": ["violations"]}
    page.evaluate(UNSTICK, "static")
    found = AXE.run(page, options=options).response["violations"]
    page.evaluate(UNSTICK, "")
    faults = [f"{rule['id']}: {rule['nodes'][0]['html']}" for rule in found]
    return faults + [f"scrolls sideways: {box}" for box in page.evaluate(TOO_WIDE)]
