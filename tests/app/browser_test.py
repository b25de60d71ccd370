"""The exported course in Chromium, at the widths of a desktop and of a phone. The argument is the program."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import Browser

PROGRAM = sys.argv.pop(1)
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SIZES = ((1280, 720), (360, 740))
SHOWN = "section:not([hidden])"
ATTACK = "<img src=x onerror=document.title=42></script></section>%1"


class CoursePage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        cls.course = cls.export("course.html")
        cls.browser = Browser(CHROMIUM, cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    @classmethod
    def export(cls, name, *lessons):
        homes = {f"XDG_{kind}_HOME": str(cls.folder / kind) for kind in ("CACHE", "DATA", "CONFIG")}
        subprocess.run([PROGRAM, "course", *lessons, "--html", cls.folder / name], check=True, env=os.environ | homes)
        return cls.folder / name

    def text(self, selector=SHOWN):
        return self.browser.value(f"document.querySelector('{selector}').innerText")

    def wait_for_the_picture(self):
        self.browser.wait_for(f"[...document.querySelectorAll('{SHOWN} img')].every(image => image.naturalWidth > 0)")

    def tearDown(self):
        for event in self.browser.events:
            self.assertNotIn(event["method"], ("Runtime.exceptionThrown", "Log.entryAdded"), event)
            if event["method"] == "Network.requestWillBeSent":
                self.assertRegex(event["params"]["request"]["url"], "^(file|blob|data|about):")

    def test_the_whole_course_is_small_and_says_that_it_is_a_replay(self):
        self.assertLess(self.course.stat().st_size, 5_000_000)
        self.browser.open(self.course.as_uri(), *SIZES[0])
        self.assertIn("A replay of real SQLite", self.text("footer"))

    def test_the_arrow_key_reaches_every_slide_and_none_is_too_wide(self):
        for width, height in SIZES:
            self.browser.open(self.course.as_uri(), width, height)
            count = self.browser.value("document.querySelectorAll('section').length")
            self.assertGreater(count, 300)
            for number in range(count):
                self.wait_for_the_picture()
                place, page_width, pictures = self.browser.value(f"""[
                    [...document.querySelectorAll('section')].findIndex(slide => !slide.hidden),
                    document.documentElement.scrollWidth,
                    [...document.querySelectorAll('{SHOWN} img')].map(each => [each.naturalWidth, each.alt.length])]""")
                self.assertEqual(place, number)
                self.assertLessEqual(page_width, width)
                for picture_width, description_length in pictures:
                    self.assertEqual(picture_width < 700, width < 700)
                    self.assertGreater(description_length, 30)
                self.browser.press("ArrowRight")
            self.assertTrue(self.browser.value("document.getElementById('next').disabled"))

    def test_a_prediction_is_made_and_then_revealed(self):
        page = self.export("log.html", "log")
        for width, height in SIZES:
            self.browser.open(page.as_uri(), width, height)
            while "Which balance does A read?" not in self.text():
                self.browser.click("#next")
            self.assertNotIn("✓", self.text())
            self.assertIn("Frame 1: page 2 of accounts has 110 (changed).",
                          self.browser.value(f"document.querySelector('{SHOWN} img').alt"))
            self.browser.click(f"{SHOWN} li:first-child button")
            self.assertIn("A's query returned 110", self.text())
            self.browser.press("ArrowRight")
            self.assertIn("100, from the file ✗ Your prediction", self.text())
            self.browser.click("#back")
            self.browser.press("ArrowLeft")
            self.browser.press("2")
            self.browser.press("ArrowRight")
            self.assertIn("110, from the WAL ✓ Right, as you predicted", self.text())

    def test_the_glossary_works_by_keyboard(self):
        self.browser.open(self.course.as_uri(), *SIZES[0])
        while not self.browser.value(f"document.querySelector('{SHOWN} a') != null"):
            self.browser.press("ArrowRight")
        self.browser.press("Tab", 9)
        self.browser.press("Enter", 13)
        self.assertIn("Page: The unit in which SQLite reads and writes", self.text("#definition"))
        self.browser.click("#open-glossary")
        self.assertIn("Busy timeout", self.text("dialog"))
        self.browser.press("Escape", 27)
        self.assertFalse(self.browser.value("document.querySelector('dialog').open"))

    def test_a_lessons_text_stays_text(self):
        lesson = self.folder / "mine.md"
        lesson.write_text(f"---\nrecap: {ATTACK}\n---\n# {ATTACK}\n{ATTACK}\n## {ATTACK}\n{ATTACK} [a](javascript:alert(1))\n"
                          f"```steps\nA: SELECT '{ATTACK}' AS \"{ATTACK}\"\n```\n### {ATTACK}\n- [x] {ATTACK}\n- [ ] b\n{ATTACK}")
        self.browser.open(self.export("mine.html", lesson).as_uri(), *SIZES[0])
        self.assertEqual(self.browser.value("document.title"), ATTACK)
        self.assertEqual(self.browser.value("document.querySelectorAll('[onerror], main a, script').length"), 1)
        for _ in range(5):
            self.wait_for_the_picture()
            self.assertIn(ATTACK, self.text())
            self.browser.press("ArrowRight")


if __name__ == "__main__":
    if not CHROMIUM:
        print("SKIP : the exported course in a browser, since Chromium is not installed")
        sys.exit(77)
    unittest.main()
