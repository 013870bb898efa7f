"""The palette, and a small picture type that writes PNG."""
import struct
import zlib

PALETTE = {
    "k": "1b1526", "n": "2f2a4a", "m": "4b4668", "a": "77789a", "A": "aeb4c9", "w": "f6f2e4",
    "G": "1f4d3d", "g": "35794a", "v": "55a150", "V": "95cf62",
    "B": "27468c", "b": "3d7fd0", "c": "8fd8ec",
    "D": "4d2f2b", "d": "85502f", "t": "bf8a4f", "T": "e2bd7f", "s": "f5c9a0",
    "R": "80263b", "r": "d2424a", "o": "f08a3a", "y": "ffd95c", "p": "7a459c", "P": "d48ad8",
}


class Picture:
    """Pixels are palette letters; those that are absent are transparent."""

    def __init__(self, width, height, fill=None):
        self.width, self.height, self.pixels = width, height, {}
        if fill:
            self.box(0, 0, width, height, fill)

    def dot(self, x, y, colour):
        if 0 <= x < self.width and 0 <= y < self.height and colour != ".":
            self.pixels[x, y] = colour

    def box(self, x, y, width, height, colour):
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.dot(column, row, colour)

    def oval(self, x, y, across, down, colour):
        for row in range(self.height):
            for column in range(self.width):
                if ((column + 0.5 - x) / across) ** 2 + ((row + 0.5 - y) / down) ** 2 <= 1:
                    self.dot(column, row, colour)

    def stamp(self, x, y, rows, swaps=None):
        """`rows` are separated by spaces."""
        for down, row in enumerate(rows.split()):
            for across, letter in enumerate(row):
                self.dot(x + across, y + down, (swaps or {}).get(letter, letter))
        return self

    def paste(self, x, y, other):
        for (across, down), colour in other.pixels.items():
            self.dot(x + across, y + down, colour)

    def outlined(self, colour="k"):
        for x, y in list(self.pixels):
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if near not in self.pixels:
                    self.dot(*near, colour)
        return self

    def save(self, path):
        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        def pixel(at):
            return bytes.fromhex(PALETTE[self.pixels[at]] + "ff") if at in self.pixels else bytes(4)

        rows = b"".join(b"\0" + b"".join(pixel((x, y)) for x in range(self.width)) for y in range(self.height))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


def figure(rows, swaps=None, lift=0):
    """Drawn rows with an outline, centred and standing on the bottom of their picture."""
    width, height = len(rows.split()[0]), len(rows.split())
    return Picture(width + 2, height + 2 + lift).stamp(1, 1, rows, swaps).outlined()


def shelve(pictures, width=256):
    """Packs pictures into one, and gives it with each one's corner."""
    x = y = tallest = 0
    corners = []
    for picture in pictures:
        if x + picture.width > width:
            x, y, tallest = 0, y + tallest, 0
        corners.append((x, y))
        x, tallest = x + picture.width, max(tallest, picture.height)
    sheet = Picture(width, y + tallest)
    for picture, corner in zip(pictures, corners):
        sheet.paste(*corner, picture)
    return sheet, corners
