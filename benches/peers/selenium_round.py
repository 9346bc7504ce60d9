"""Plays logic rounds with plain Selenium, given each answer, and prints how long it took to enter each.

Usage: selenium_round.py BROWSER ADDRESS ANSWER..., where an answer is the ids of its cells, with commas between them.
"""

import os
import shutil
import sys
import time

from rounds import CHROMIUM_FLAGS, play_all
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support import expected_conditions as until
from selenium.webdriver.support.ui import Select, WebDriverWait

# Selenium's own half a second would flatter us.
POLL_SECONDS = 0.02


def start_chrome() -> WebDriver:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in ["--headless=new", "--window-size=1280,900", *CHROMIUM_FLAGS]:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def start_firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or ""
    for flag in ["--headless", "--width=1280", "--height=900"]:
        options.add_argument(flag)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("browser.sessionhistory.max_total_viewers", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def play(driver: WebDriver, address: str, cells: list[str]) -> float:
    """Returns the seconds that marking the cells took."""
    wait = WebDriverWait(driver, 20, POLL_SECONDS)
    driver.get(f"{address}init.php")
    Select(driver.find_element(By.ID, "sg")).select_by_visible_text("4x7")
    Select(driver.find_element(By.ID, "sd")).select_by_visible_text("Challenging")
    driver.find_element(By.NAME, "CreatePuzzle").click()
    wait.until(until.presence_of_element_located((By.NAME, "submit"))).click()
    wait.until(until.presence_of_element_located((By.CSS_SELECTOR, ".labelboxv svg")))

    start = time.perf_counter()
    for cell in cells:
        box = driver.find_element(By.ID, cell)
        box.click()
        box.click()
    entering = time.perf_counter() - start

    wait.until(until.element_to_be_clickable((By.ID, "submit_button"))).click()
    wait.until(until.url_contains("gameover.php"))
    return entering


def main(browser: str, address: str, *answers: str) -> None:
    # Selenium would otherwise report its use, and fetch what is missing.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    with start_chrome() if browser == "chrome" else start_firefox() as driver:
        play_all(answers, lambda cells: play(driver, address, cells))


if __name__ == "__main__":
    main(*sys.argv[1:])
