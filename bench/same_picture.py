"""same_picture.py A.png B.png fails unless the two have the same pixels."""

import sys

from PIL import Image

Image.MAX_IMAGE_PIXELS = None
first, second = (Image.open(path).convert("RGBA") for path in sys.argv[1:3])
if first.size != second.size or first.tobytes() != second.tobytes():
    sys.exit("the pictures differ")
