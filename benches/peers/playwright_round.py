"""Plays logic rounds with Playwright, as selenium_round.py does with Selenium, and takes the same arguments."""

import shutil
import sys
import time

from playwright.sync_api import Page, sync_playwright
from rounds import CHROMIUM_FLAGS, play_all


def play(page: Page, address: str, cells: list[str]) -> float:
    page.goto(f"{address}init.php")
    page.select_option("#sg", label="4x7")
    page.select_option("#sd", label="Challenging")
    page.click("[name=CreatePuzzle]")
    page.click("[name=submit]")
    page.wait_for_selector(".labelboxv svg")

    start = time.perf_counter()
    for cell in cells:
        page.dblclick(f"#{cell}")
    entering = time.perf_counter() - start

    page.click("#submit_button")
    page.wait_for_url("**/gameover.php*")
    return entering


def main(_browser: str, address: str, *answers: str) -> None:
    # The shell is Playwright's own choice too.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        play_all(answers, lambda cells: play(page, address, cells))


if __name__ == "__main__":
    main(*sys.argv[1:])
