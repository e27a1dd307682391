#!/usr/bin/env python3
"""Draws the first table of docs/performance.md as an SVG: a bar for each ratio, and a tick for its aim.

usage: plot.py docs/performance.md >assets/speed.svg
"""

import math
import re
import sys
from dataclasses import dataclass
from html import escape

WIDTH, LEFT, TOP, ROW = 820, 360, 44, 26
PIXELS_A_DECADE = 190
MET, MISSED = "#2f7fc1", "#d9822b"


@dataclass
class Row:
    label: str
    least: float
    most: float
    aim: float


def numbers(cell: str) -> list[float]:
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", cell)]


def read_rows(page: str) -> list[Row]:
    lines = page[page.index("| Work |"):].split("\n\n")[0].splitlines()[2:]
    rows = []
    for line in lines:
        work, peer, aim, ratio = [cell.strip() for cell in line.split("|")[1:5]]
        if "as long" not in aim:
            rows.append(Row(f"{work} · {peer}", min(numbers(ratio)), max(numbers(ratio)), numbers(aim)[0]))
    return rows


def across(ratio: float) -> int:
    return round(LEFT + PIXELS_A_DECADE * math.log10(ratio))


def draw_row(row: Row, y: int) -> str:
    colour = MET if row.least >= row.aim else MISSED
    figure = f"{row.least:g}x" if row.least == row.most else f"{row.least:g} to {row.most:g}x"
    return (
        f'<text x="{LEFT - 10}" y="{y + 13}" text-anchor="end">{escape(row.label)}</text>'
        f'<path d="M{LEFT} {y + 9}H{across(row.most)}" stroke="{colour}" stroke-width="16" opacity=".35"/>'
        f'<path d="M{LEFT} {y + 9}H{across(row.least)}" stroke="{colour}" stroke-width="16"/>'
        f'<path d="M{across(row.aim)} {y - 2}v22" stroke="#111" stroke-width="2"/>'
        f'<text x="{across(max(row.most, row.aim)) + 8}" y="{y + 13}">{figure}</text>'
    )


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as page:
        rows = read_rows(page.read())
    bottom = TOP + ROW * len(rows)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 28}" '
          'font-family="sans-serif" font-size="13" fill="#222"><rect width="100%" height="100%" fill="#fff"/>')
    print('<text x="12" y="24" font-weight="bold">Times as fast as the peer, on AVX2. '
          'The black tick is the aim; orange falls short of it.</text>')
    for ratio in (1, 3, 10, 30, 100):
        print(f'<path d="M{across(ratio)} {TOP - 6}V{bottom}" stroke="#ddd"/>'
              f'<text x="{across(ratio)}" y="{bottom + 16}" text-anchor="middle">{ratio}x</text>')
    for index, row in enumerate(rows):
        print(draw_row(row, TOP + ROW * index))
    print("</svg>")


main()
