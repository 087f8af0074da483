"""The benchmark's ratios as an SVG chart: a bar for each median, and a line for its range."""

from html import escape
from math import log2
from statistics import median

LABEL_WIDTH, PLOT_WIDTH, ROW_HEIGHT, MARGIN = 210, 480, 24, 30
TICKS = [2.0**power for power in range(-2, 8)]


def place(ratio: float) -> float:
    share = log2(ratio / TICKS[0]) / log2(TICKS[-1] / TICKS[0])
    return round(LABEL_WIDTH + PLOT_WIDTH * min(max(share, 0), 1), 1)


def text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def bar(top: int, title: str, ratios: list[float]) -> list[str]:
    middle = median(ratios)
    left, right = sorted([place(1), place(middle)])
    color = "#4a90c8" if middle >= 1 else "#e0954a"
    return [
        text(LABEL_WIDTH - 10, top + 16, "end", title),
        f'<path d="M{left} {top + 12}H{right}" stroke="{color}" stroke-width="16"/>',
        f'<path d="M{place(min(ratios))} {top + 12}H{place(max(ratios))}" stroke="black"/>',
        text(place(max(*ratios, 1)) + 6, top + 16, "start", f"{middle:.2f}"),
    ]


def draw_chart(rows: dict[str, list[float]]) -> str:
    bottom = MARGIN + ROW_HEIGHT * len(rows)
    width, height = LABEL_WIDTH + PLOT_WIDTH + 2 * MARGIN, bottom + MARGIN
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
             'font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(LABEL_WIDTH, 18, "start", "Speed of arbsl, where the peer's is 1")]
    for tick in TICKS:
        color = "#555" if tick == 1 else "#ddd"
        parts += [f'<path d="M{place(tick)} {MARGIN}V{bottom}" stroke="{color}"/>',
                  text(place(tick), bottom + 18, "middle", f"{tick:g}")]
    for number, (title, ratios) in enumerate(rows.items()):
        parts += bar(MARGIN + number * ROW_HEIGHT, title, ratios)
    return "\n".join([*parts, "</svg>\n"])
