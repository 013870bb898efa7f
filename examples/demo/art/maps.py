"""The areas, as Tiled maps."""
import scenery
from paint import shelve

# Ground: . grass, * flowers, = path, ~ water, , floor, W wall, ! torch. The other letters are in PROPS and THINGS.
AREAS = {
    "village": """
        TTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
        T............................T
        T.A..........*...........*..AT
        T.....*..................T...T
        T..H___......J___...H___.....T
        T...==..*.....==.....==..*...T
        T...==2.......==1....==3.....T
        T...===================......T
        T.*.===================..*...T
        T.......*...======...........T
        T...........==L===..........=>
        T..J___.....================(>
        T...==4.....=================>
        T...============@=...........T
        T...==============...~~~~~...T
        T..................*~~~~~~~..T
        T.#####...*....r....~~~~~~~*.T
        T.*****.......A......~~~~~...T
        T.#####............*........AT
        TooooooooooooooooooooooooooooT""",
    "woods": """
        TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
        T..........TT...........TT.................T
        T..p...s....T.....b......T......r...r......T
        T......*....A............A.......G^_.......T
        T.T.................s.............[....b...T
        T.TT....r.....~~~~...........T....=........T
        T..TT........~~~~~~...*......TT...=...A....T
        T...........~~~~~~~~..........T...=........T
        T....*..s....~~~~~~~.....s........=....s...T
        T..............~~~~...............=........T
        <===......T...........=============..TT....T
        <)=========...........=............TTTT..p.T
        <===......=============.....r.......TT.....T
        T.....A.........*.....=.................b..T
        T...........s.........=....TT..............T
        TTT.....TT............=...TTTT....s....*...T
        T.TTT..TTTT....r......=....TT..........A...T
        T........TT...........=....................T
        T...b........~~~......=====.......TT.......T
        T...........~~~~~.........=...s..TT...u.u..T
        T..p...*.....~~~...s......=................T
        T.......A.................=============5...T
        T................T..*...............u....*.T
        TTTTTTTTTTTTTTTooooooooooooooooooooooooooooT""",
    "crypt": """
        WWWWWWWWWWWWWWWWWWWWWW
        WWW!WWW!WWWWWW!WWW!WWW
        W,,,,,,,,,,,,,,,,,,,,W
        W,,,,,,,,,,,,,,,,,,,,W
        W,,I,,,,,,K,,,,,,,I,,W
        W,,,,,,,,,,,,,,,,,,,,W
        W,,,,,,,,,,,,,,,,,,,,W
        W,,,,,,,,,,,,,,,,,,,,W
        W,,I,,,,,,,,,,,,,,I,,W
        W,,,,,,,,,,,,,,,,,,,,W
        WWWWWWWWW,,,WWWWWWWWWW
        WWWWWWWWW,,,WWWWWWWWWW
        WWWW!WWWW,,,WWWW!WWWWW
        WW,,,,,,,,,,,,,,,,,,WW
        WW,b,,I,,,,,,,I,,,b,WW
        WW,,,,,,,,,,,,,,,,,,WW
        WW,,s,,,,,,,,,,,,s,,WW
        WW,,,,I,,,,,,,I,,,,,WW
        WW,,,,,,,,],,,,,,,,,WW
        WWWWWWWWW,,,WWWWWWWWWW
        WWWWWWWWWvvvWWWWWWWWWW""",
}
# A prop stands on its cell, and a wide one also on the _ cells to its right. The number is how many rows it blocks.
PROPS = {"T": ("tree", 1), "A": ("autumn tree", 1), "H": ("red house", 3), "J": ("blue house", 3), "L": ("lantern", 1),
         "G": ("gate", 2), "o": ("bush", 1), "r": ("rock", 1), "u": ("stump", 1), "#": ("fence", 1), "I": ("pillar", 1)}
THINGS = {"1": ("person", "elder"), "2": ("person", "smith"), "3": ("person", "healer"), "4": ("person", "cook"),
          "5": ("person", "woodcutter"), "s": ("foe", "slime"), "b": ("foe", "bat"), "K": ("foe", "king"),
          "p": ("item", "moonpetal"), "@": ("arrival", "start"), "(": ("arrival", "from woods"), ")": ("arrival", "from village"),
          "[": ("arrival", "from crypt"), "]": ("arrival", "from woods"),
          ">": ("door", "woods"), "<": ("door", "village"), "^": ("door", "crypt"), "v": ("door", "woods")}
PAVED = set("=@()[<>L5")
GROUND = {
    **{("grass", n): [scenery.grass(n)] for n in range(8)},
    **{("path", n): [scenery.path(n)] for n in range(16)},
    **{("water", n): [scenery.water(n, stage) for stage in (0, 2)] for n in range(16)},
    **{("floor", n): [scenery.floor(n)] for n in range(3)},
    **{("wall", n): [scenery.wall(n)] for n in range(2)},
    ("torch", 0): [scenery.wall(True, flame) for flame in (0, 1)],
}
PROPS_FIRST_ID = 101
XML = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write_tilesets(folder):
    """Gives the id of each ground tile."""
    ids, pictures, notes = {}, [], ""
    for (kind, variant), frames in GROUND.items():
        first = len(pictures)
        ids[kind, variant] = first + 1
        pictures += frames
        if kind in ("water", "wall", "torch"):
            steps = "".join(f'<frame tileid="{first + n}" duration="{600 if kind == "water" else 150}"/>' for n in range(len(frames)))
            animation = f"<animation>{steps}</animation>" if len(frames) > 1 else ""
            notes += f' <tile id="{first}"><properties><property name="solid" type="bool" value="true"/></properties>{animation}</tile>\n'
    sheet, _ = shelve(pictures)
    sheet.save(folder / "ground.png")
    (folder / "ground.tsx").write_text(
        f'{XML}<tileset version="1.9" name="ground" tilewidth="16" tileheight="16" tilecount="{sheet.height}" columns="16">\n'
        f' <image source="ground.png" width="256" height="{sheet.height}"/>\n{notes}</tileset>\n')
    tiles = ""
    for number, (name, picture) in enumerate(scenery.PROPS.items()):
        file = name.replace(" ", "_") + ".png"
        picture.save(folder / file)
        tiles += f' <tile id="{number}" type="{name}"><image source="{file}" width="{picture.width}" height="{picture.height}"/></tile>\n'
    (folder / "props.tsx").write_text(
        f'{XML}<tileset version="1.9" name="props" tilewidth="64" tileheight="56" tilecount="{len(scenery.PROPS)}" columns="0">\n{tiles}</tileset>\n')
    return ids


def ground_at(cells, x, y):
    letter, noise = cells[x, y], (x * 73 + y * 151 + x * y * 7) % 23

    def open_sides(same):
        return sum(1 << bit for bit, at in enumerate(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))) if cells.get(at, letter) not in same)

    if letter in "W!":
        return ("torch", 0) if letter == "!" else ("wall", int(cells.get((x, y + 1), "W") not in "W!"))
    if "," in cells.values():
        return "floor", noise if noise < 3 else 0
    if letter == "~":
        return "water", open_sides("~")
    if letter in PAVED:
        return "path", open_sides(PAVED)
    return "grass", 6 + noise % 2 if letter == "*" else noise % 6


def write_area(folder, name, drawing, ids):
    rows = drawing.split()
    width, height = len(rows[0]), len(rows)
    assert all(len(row) == width for row in rows), name
    cells = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    blocked, props, things = set(), [], []
    for (x, y), letter in cells.items():
        if letter in PROPS:
            kind, depth = PROPS[letter]
            picture = scenery.PROPS[kind]
            wide = picture.width // 16 if picture.width > 32 else 1
            blocked |= {(x + across, y - up) for across in range(wide) for up in range(depth) if cells[x + across, y - up] != "^"}
            props.append(f'gid="{PROPS_FIRST_ID + list(scenery.PROPS).index(kind)}" x="{x * 16 + (wide * 16 - picture.width) // 2}" '
                         f'y="{y * 16 + (8 if kind == "gate" else 16)}" width="{picture.width}" height="{picture.height}"/>')
        elif letter in THINGS:
            kind, label = THINGS[letter]
            shape = f'x="{x * 16}" y="{y * 16}" width="16" height="16"/>' if kind == "door" else f'x="{x * 16 + 8}" y="{y * 16 + 11}"><point/></object>'
            things.append(f'name="{label}" type="{kind}" {shape}')
            if kind == "person":
                blocked.add((x, y))

    def layer(number, label, extra, id_at):
        data = ",\n".join(",".join(str(id_at(x, y)) for x in range(width)) for y in range(height))
        return f' <layer id="{number}" name="{label}" width="{width}" height="{height}"{extra}\n  <data encoding="csv">\n{data}\n</data>\n </layer>\n'

    def group(number, label, objects, first):
        lines = "".join(f'  <object id="{first + at}" {text}\n' for at, text in enumerate(objects))
        return f' <objectgroup id="{number}" name="{label}">\n{lines} </objectgroup>\n'

    (folder / f"{name}.tmx").write_text(
        f'{XML}<map version="1.9" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="16" tileheight="16">\n'
        f' <tileset firstgid="1" source="ground.tsx"/>\n <tileset firstgid="{PROPS_FIRST_ID}" source="props.tsx"/>\n'
        + layer(1, "ground", ">", lambda x, y: ids[ground_at(cells, x, y)])
        + layer(2, "blocked", ' visible="0">', lambda x, y: ids["wall", 0] if (x, y) in blocked else 0)
        + group(3, "props", props, 100) + group(4, "things", things, 1) + "</map>\n")


def write(folder):
    ids = write_tilesets(folder)
    for name, drawing in AREAS.items():
        write_area(folder, name, drawing, ids)
