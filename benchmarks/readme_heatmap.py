"""Draw the README's heatmap: `python -m benchmarks.readme_heatmap`."""

import pandas as pd
from PIL import Image, ImageColor

import lesbar
from benchmarks.common import DATA, ROOT
from lesbar.reports import colours

IMAGE = ROOT / "docs" / "images" / "heatmap.png"
# Few colours keep the file small: every second one of the scale, and greys for the lettering.
PALETTE = [
    *colours.DIVERGING[:20:2],
    "#ffffff",
    *colours.DIVERGING[22::2],
    colours.INK,
    colours.MUTED,
    colours.UNDEFINED,
    "#90959c",
]


def main() -> None:
    matrix = lesbar.featurize(pd.read_csv(DATA / "textcomplexityde" / "benchmark.csv"), unit="sentence")
    lesbar.report(matrix, IMAGE, target="MOS")
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in PALETTE for channel in ImageColor.getrgb(colour)])
    Image.open(IMAGE).convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE).save(IMAGE, optimize=True)


if __name__ == "__main__":
    main()
