#!/usr/bin/env python3
"""Makes the README's screenshot and animation, by playing the real program in a pseudo-terminal.

Run `cargo build` first. It needs `pip install pyte pillow`, and the DejaVu Sans Mono font.
"""

import os
import pty
import select
import subprocess
import tempfile
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
FRAY = ROOT / "target/debug/fray"
FONTS = {False: ImageFont.truetype("DejaVuSansMono.ttf", 16), True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 16)}
CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 19, 8
PAPER, INK = "#16181d", "#dcdfe4"
# The program asks for the terminal's own colours by number, which pyte turns into xterm's.
PALETTE = {
    "default": INK,
    "cd0000": "#f0717a",
    "00cd00": "#8fcf78",
    "cdcd00": "#ebc26b",
    "cd00cd": "#cf8ae8",
    "00cdcd": "#5fc9d8",
    "7f7f7f": "#7b8291",
}
ENTER = "\r"

# What is said under the screen, and the keys that do it.
FIGHT = [
    ("A blow for half of Aria's HP", "da 20" + ENTER),
    ("She rolls 4 for her Resolve save", "4" + ENTER),
    ("And 53 on the table", "53" + ENTER),
    ("Dain is hit, and has a reaction on offer", "de 6 bludgeoning" + ENTER),
    ("One key takes it", "1"),
    ("He rolls 13 fire damage", "13" + ENTER),
    ("Space passes the turn", " "),
    ("Bram attacks the raider who is down", "af" + ENTER),
    ("He rolls 17 to hit", "17" + ENTER),
    ("And 9 damage", "9" + ENTER),
    ("On to Dain", "   "),
    ("He casts Fireball", "zfireball h,i" + ENTER),
    ("One damage roll, and a line for each target", "27" + ENTER),
]


class Terminal:
    def __init__(self, columns, rows, arguments):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (rows, columns))
        environment = {"TERM": "xterm-256color", "FRAY_KEYS": str(ROOT / "tests/it/support/no-keys.ron")}
        self.program = subprocess.Popen(
            [FRAY, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment, start_new_session=True
        )
        self.read(patience=5)

    def read(self, patience):
        """Takes in a frame: all that comes until the program has been quiet for a moment."""
        while select.select([self.ours], [], [], patience)[0]:
            self.stream.feed(os.read(self.ours, 65536))
            patience = 0.25

    def press(self, key):
        os.write(self.ours, key.encode())
        self.read(patience=2)

    def close(self):
        if self.program.poll() is not None:
            raise SystemExit("Fray stopped early:\n" + "\n".join(self.screen.display))
        self.program.terminate()
        self.program.wait()

    def picture(self, caption=None):
        rows = self.screen.lines + (2 if caption is not None else 0)
        size = (self.screen.columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN)
        image = Image.new("RGB", size, PAPER)
        pen = ImageDraw.Draw(image)
        for row in range(self.screen.lines):
            for column in range(self.screen.columns):
                draw_cell(pen, column, row, self.screen.buffer[row][column])
        if caption:
            pen.text((size[0] / 2, size[1] - MARGIN), caption, PALETTE["cdcd00"], FONTS[True], anchor="md")
        return image


def draw_cell(pen, column, row, cell):
    left, top = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
    colour = PALETTE.get(cell.fg, INK)
    if cell.reverse:
        pen.rectangle((left, top, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1), colour)
        colour = PAPER
    pen.text((left, top), cell.data, colour, FONTS[cell.bold])


def screenshot(saves):
    options = ["--saves", saves, "--seed", "1"]
    subprocess.run([FRAY, *options, "new", "Tuesday Night"], check=True, stdout=subprocess.DEVNULL)
    with open(ROOT / "tests/it/crowded/dnd5e.txt") as fight:
        subprocess.run([FRAY, *options, "run", "Tuesday Night"], check=True, stdin=fight, stdout=subprocess.DEVNULL)
    terminal = Terminal(100, 30, [*options, "Tuesday Night"])
    terminal.picture().quantize(64).save(ROOT / "docs/screenshot.png", optimize=True)
    terminal.close()


def animation(saves):
    terminal = Terminal(80, 24, ["--saves", saves, "--seed", "1"])
    terminal.press("1")
    frames = [(terminal.picture("The 5e example"), 1500)]
    for caption, keys in FIGHT:
        for place, key in enumerate(keys, start=1):
            terminal.press(key)
            pause = 2200 if place == len(keys) else 900 if keys[place] == ENTER else 130
            frames.append((terminal.picture(caption), pause))
    terminal.close()

    # With one palette for all, each frame stores only what has changed.
    everything = Image.new("RGB", (frames[0][0].width, frames[0][0].height * len(frames)))
    for place, (image, _) in enumerate(frames):
        everything.paste(image, (0, place * image.height))
    palette = everything.quantize(64, Image.Quantize.FASTOCTREE)
    images = [image.quantize(palette=palette, dither=Image.Dither.NONE) for image, _ in frames]
    pauses = [pause for _, pause in frames]
    images[0].save(ROOT / "docs/fight.gif", save_all=True, append_images=images[1:], duration=pauses, loop=0)


if __name__ == "__main__":
    for make in (screenshot, animation):
        with tempfile.TemporaryDirectory() as folder:
            make(folder)
