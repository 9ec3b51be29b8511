"""Retake the README's picture: the report's table of mappings, and its fullest cell's lines.

python benchmarks/screenshot.py report.html
"""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

WIDTH, MARGIN = 1440, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("report", type=Path)
    parser.add_argument("--output", type=Path, default=Path("docs/report.png"))
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 1400}, device_scale_factor=1.5)
        page.goto(f"{arguments.report.resolve().as_uri()}#lines-order=sure")
        cells = page.locator("#mappings .heat a").all()
        max(cells, key=lambda cell: int(cell.inner_text().replace(",", ""))).click()
        page.mouse.move(0, 0)
        bottom = page.locator("#lines").evaluate("panel => panel.getBoundingClientRect().bottom")
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": bottom + MARGIN}
        page.screenshot(path=arguments.output, clip=clip)
    print(f"Wrote {arguments.output}")


if __name__ == "__main__":
    main()
