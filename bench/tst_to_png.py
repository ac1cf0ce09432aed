"""The peer for tilesets: tst_to_png.py IN.tst OUT.png COLUMNS, for 32 px true-colour tiles."""

import sys

import numpy as np
from PIL import Image

source, target, columns = sys.argv[1], sys.argv[2], int(sys.argv[3])
# The file runs down each tile's columns, so x comes before y.
tiles = np.fromfile(source, np.uint8, offset=6).reshape(-1, columns, 32, 32, 3)
rgb = tiles.transpose(0, 3, 1, 2, 4)
sheet = np.empty((*rgb.shape[:4], 4), np.uint8)
sheet[..., :3] = rgb
sheet[..., 3] = 255
pixels = sheet.view("<u4")
pixels[pixels == 0xFF020100] = 0
Image.fromarray(sheet.reshape(-1, columns * 32, 4)).save(target)
