"""Retake the README's picture: the first panels of the report on the inaugural addresses.

python benchmarks/screenshot.py report.html
python benchmarks/screenshot.py report.html --state "vividness=2&domain=WAR"
"""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

WIDTH, MARGIN = 1440, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("report", type=Path)
    parser.add_argument("--state", default="", help="what follows # in the report's address")
    parser.add_argument("--output", type=Path, default=Path("docs/report.png"))
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 1200}, device_scale_factor=1.5)
        page.goto(f"{arguments.report.resolve().as_uri()}#{arguments.state}")
        # Two rows of two panels.
        bottom = (
            page.locator("#panels section:visible")
            .nth(3)
            .evaluate("panel => panel.getBoundingClientRect().bottom")
        )
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": bottom + MARGIN}
        page.screenshot(path=arguments.output, clip=clip)
    print(f"Wrote {arguments.output}")


if __name__ == "__main__":
    main()
