"""Ground tiles, and the props that stand on them."""
import random

from paint import Picture, figure


def grass(variant):
    tile, chance = Picture(16, 16, "v"), random.Random(variant)
    for _ in range(variant % 3):
        tile.stamp(chance.randrange(13), chance.randrange(13), chance.choice(["g.g .g.", "V.. V.V", ".V. g.g"]))
    if variant >= 6:
        for x, y in ((2, 2), (10, 5), (5, 10)):
            tile.stamp(x, y, ".x. xyx .x. .g.", {"x": "wP"[variant % 2]})
    return tile


def patch(open_sides, fill, rim, marks, shift=0):
    """A path or water, with grass on the sides whose bits (north, east, south, west) are set."""
    tile = grass(0)
    for y in range(16):
        for x in range(16):
            north, east, south, west = (gap if open_sides >> bit & 1 else 99 for bit, gap in enumerate((y, 15 - x, 15 - y, x)))
            across, down = min(east, west), min(north, south)
            depth = min(across - (y % 5 == 2), down - (x % 6 == 3), across + down - 4)
            tile.dot(x, y, "." if depth < 1 else rim if depth < 2 else fill)
    for x, y, rows in marks:
        tile.stamp(x + shift, y, rows)
    return tile


def path(open_sides):
    return patch(open_sides, "T", "t", [(4, 5, "t"), (10, 10, "tt")])


def water(open_sides, stage):
    return patch(open_sides, "b", "c", [(4, 5, "ccc"), (7, 10, "BBB")], stage)


def floor(variant):
    tile = Picture(16, 16, "m")
    tile.box(0, 15, 16, 1, "n")
    tile.box(15, 0, 1, 16, "n")
    return tile.stamp(4, 5, ["a", "n... .nn. ...n", "aa .. .g gg"][variant])


def wall(face, flame=None):
    tile = Picture(16, 16, "k")
    for row in range(4 if face else 0):
        for x in (-4, 4, 12) if row % 2 else (0, 8):
            tile.box(x, row * 4, 7, 3, "n")
            tile.box(x, row * 4, 7, 1, "a" if row == 0 else "m")
    if flame is not None:
        tile.stamp(6, 3, [".o.. .oo. oyyo oywo", "..o. .oy. oyyo owyo"][flame] + " dddd .dd. .DD.")
    return tile


def tree(dark, mid, light):
    prop = Picture(32, 38)
    prop.stamp(12, 26, ".dtddD. " * 8 + "ddtddDD d.ddD.D")
    clumps = ((16, 9, 9), (9, 15, 7.5), (23, 15, 7.5), (16, 16, 9), (11, 22, 7), (21, 22, 7))
    for x, y, size in clumps:
        prop.oval(x, y + 1, size, size, dark)
        prop.oval(x - 1, y - 0.5, size - 1.5, size - 1.5, mid)
        prop.stamp(x - 4, int(y - size + 3), "..xxx xx... x....", {"x": light})
    return prop.outlined()


def house(roof, shade):
    prop = Picture(64, 56)
    prop.box(3, 28, 58, 27, "w")
    prop.box(3, 28, 58, 4, "T")
    prop.box(3, 51, 58, 4, "a")
    for x in (3, 22, 40, 59):
        prop.box(x, 28, 2, 23, "d")
    for y in range(6, 29):
        inset = max(0, (28 - y) // 3)
        for x in range(1 + inset, 63 - inset):
            prop.dot(x, y, shade if y % 4 == 0 or (x + y // 4 * 3) % 6 == 0 else roof)
    prop.stamp(46, 1, "AAAAAAA " + ".aaaam. .amaam. " * 4)
    prop.stamp(27, 36, "..DDDDDD.. .DdtdtdtD. " + "DdddtdtddD " * 7 + "DdddtdtdyD " + "DdddtdtddD " * 9)
    for x in (9, 46):
        prop.stamp(x, 36, "DDDDDDDDD DcwcDcccD DwccDcccD DDDDDDDDD DbbbDbbbD DbbbDbbbD DDDDDDDDD .grgygrg.")
    return prop.outlined()


def lantern(lit):
    glass = {"x": "y", "X": "w"} if lit else {"x": "n", "X": "m"}
    return figure(".....aa..... ...aaAAaa... .aaAAAAAAaa. mmmmmmmmmmmm " + ".mxxxxxxxxm. " + ".mxxxXXxxxm. " * 4 + ".mxxxxxxxxm. mmmmmmmmmmmm "
                  + "....aAam.... " * 12 + "..aaAAAaam.. .aaAAAaaamm. aaaaaaaaammm", glass)


def gate():
    prop = Picture(48, 44)
    prop.oval(24, 26, 23, 25, "m")
    prop.box(1, 26, 46, 17, "m")
    for y in range(4, 42, 5):
        for x in range(y % 2 * 4, 46, 8):
            if (x, y) in prop.pixels and (x + 5, y) in prop.pixels:
                prop.stamp(x, y, "AAAAAa aaaaaa aaaaaa")
    prop.oval(24, 28, 9, 10, "k")
    prop.box(15, 28, 18, 16, "k")
    return prop.stamp(21, 9, ".wwww. wkwwkw wwwwww .w.w.w").outlined()


PROPS = {
    "tree": tree("G", "g", "V"),
    "autumn tree": tree("R", "o", "y"),
    "red house": house("r", "R"),
    "blue house": house("b", "B"),
    "lantern": lantern(False),
    "lit lantern": lantern(True),
    "gate": gate(),
    "bush": figure("....gggggggg.... ..ggVVgggVVggg.. .ggVgggggggggGG. gggggggVVggggggG ggVVggVgggggVggG gggggggggggggGGG GggGGggggGGggGGG .GGGGGGGGGGGGGG."),
    "rock": figure("...AAAAa.... .AAwAAaaaa.. AAAAAaaaaam. AAAaaaaaaamm aaaaaaaammmm .gmmmmmmmmg."),
    "stump": figure(".TTTTTTTT. TTttttttTT dTTTTTTTTD dtddddddDD dtdddddDDD dd.ddDD.DD"),
    "fence": figure("..tt......tt.. ttTtttttttTttt ddtdddddddtddd ..td......td.. ttTtttttttTttt ddtdddddddtddd ..dD......dD.."),
    "pillar": figure("AAAAAAAAAAaa .aaaaaaammm. " + "..AaAaaamm.. " * 17 + ".AAAAaaaamm. aaaaaaaammmm"),
}
