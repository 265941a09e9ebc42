"""Opens the report in headless Chromium."""
import json
import os
import shutil

import pytest

from support import CUBE, SAMPLES, model_of

webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium isn't installed")
pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="chromedriver isn't installed")
CSS = "css selector"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for flag in ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--window-size=1200,3000", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=webdriver.chrome.service.Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def open_report(tool, browser):
    """Afterwards, asserts that the page logged nothing, and asked for nothing but itself."""
    page = (tool.folder / "report.html").as_uri()

    def opener(file):
        tool.ok("report", file, "-o", "report.html")
        browser.get(page)
        return browser
    browser.get_log("performance")
    yield opener
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    assert {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"} - {"data:,"} == {page}


def shown(page, selector):
    return page.execute_script("return [...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())", selector)


def picture_in(page):
    return page.execute_script("return arguments[0].toDataURL()", shown(page, "canvas")[0])


def test_the_case_switch(open_report):
    page = open_report(SAMPLES / "race_car.json")
    assert shown(page, ".headlines dd")[0].text == "564.8 kg"
    page.find_elements(CSS, "#case option")[2].click()
    assert shown(page, ".headlines dd")[0].text == "536.49 kg" and len(shown(page, "canvas")) == 1
    assert page.find_element(CSS, ".chosen text").text == "finish"


def test_sorting_and_shading(open_report):
    page = open_report(SAMPLES / "race_car.json")
    for column, first, last in (0, "ballast", "tub"), (6, "tub", "fuel"), (7, "nose and wing", "rear wing"):
        for want in first, last:
            shown(page, ".parts th button")[column].click()
            assert shown(page, ".parts td")[0].text == want
    tub = page.find_element(CSS, "path[data-part='0']")
    by_mass = tub.value_of_css_property("fill")
    page.find_elements(CSS, "#shade option")[1].click()
    assert tub.value_of_css_property("fill") != by_mass


def test_highlighting_both_ways_and_turning_by_keyboard(open_report):
    page = open_report(SAMPLES / "car.json")
    plain = picture_in(page)
    rows = shown(page, ".parts tbody tr")
    webdriver.ActionChains(page).move_to_element(rows[1]).perform()
    assert [path.get_attribute("data-part") for path in shown(page, "path.lit")] == [rows[1].get_attribute("data-part")] * 3
    assert picture_in(page) != plain
    webdriver.ActionChains(page).move_to_element(page.find_elements(CSS, f"path[data-part='{rows[2].get_attribute('data-part')}']")[2]).perform()
    assert shown(page, "tr.lit") == [rows[2]]
    rows[0].send_keys(webdriver.Keys.ARROW_DOWN)
    assert shown(page, "tr.lit") == [rows[1]]
    shown(page, "canvas")[0].send_keys(webdriver.Keys.ARROW_LEFT)
    assert picture_in(page) != plain and not shown(page, ".lit")


def test_names_stay_text_and_failures_come_first(tool, open_report):
    name = "</script><img src=x onerror=alert(1)>\"'&@NAME@"
    model = model_of({**CUBE, "name": name}, name=name, points={name: [0, 0, 0]}, cases={name: {}},
                     checks=[{"quantity": "mass", "max": 2}, {"name": name, "quantity": "mass", "min": 2}])
    page = open_report(tool.write(model))
    assert page.find_element(CSS, "h1").text == name and not page.find_elements(CSS, "img")
    assert [cell.text for cell in shown(page, ".checks td")[:2]] == ["✗ failed", name]


@pytest.mark.parametrize("command, on, off", [
    ("Emulation.setScriptExecutionDisabled", {"value": True}, {"value": False}),
    ("Emulation.setDeviceMetricsOverride", *({"width": width, "height": 800, "deviceScaleFactor": 0, "mobile": False} for width in (375, 1200))),
], ids=["without scripts", "on a phone"])
def test_the_views_and_tables_still_show(browser, open_report, command, on, off):
    browser.execute_cdp_cmd(command, on)
    page = open_report(SAMPLES / "drone.json")
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    cases = 3 if "Script" in command else 1
    assert len(shown(page, ".case svg")) == 4 * cases and len(shown(page, ".parts")) == cases
    assert page.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    browser.execute_cdp_cmd(command, off)
