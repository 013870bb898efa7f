"""People, creatures, items and effects, as one Aseprite sheet."""
import json
import math

from paint import Picture, figure, shelve

# In people, h and H are hair and its shine, and x and X are clothes and their shade.
HEADS = {
    "down": "...hhhhhh... ..hhHHhhhh.. .hhHhhhhhhh. .hhhhshhshh. .hhsssssssh. .hsskssksss. ..sskssksss. ...ssssss...",
    "up": "...hhhhhh... ..hhHHhhhh.. .hhHhhhhhhh. .hhhhhhhhhh. .hhhhhhhhhh. .shhhhhhhhs. ..hhhhhhhh.. ...shhhhs...",
    "side": "...hhhhhh... ..hhHHhhhh.. .hhHhhhhhhh. .hhhhhhshsh. .hhhhssssss. .hhhsssskss. ..hhssssks.. ...hsssss...",
}
BODIES = {
    "down": "..xrrrrrrx.. .xxxxxxrrxx. .sXxxxxxrXs. ..DDDyyDDD..",
    "up": "..xrrrrrrx.. .xxxrrxxxxx. .sXxrxxxxXs. ..DDDDDDDD..",
    "side": "..rrrrrrr... .rrxxxxxx... ...XxsxxX... ...DDDDDy...",
}
LEGS = {
    "front": ["...nn..nn... ...dd..dd...", "...nn..dd... ...dd.......", "...dd..nn... .......dd..."],
    "side": ["....nnn..... ....dddd....", "..nn...nn... ..dd...ddd..", ".....nnn.... ....ddd....."],
}
HERO = {"h": "d", "H": "t", "x": "b", "X": "B"}
VILLAGERS = {
    "elder": ({"h": "A", "H": "w"}, "..pAwwwwAp.. .ppppwwpppp. .spppwwppps. ..pppppppp.. ..pppyyppp.. ..nnnnnnnn..", ""),
    "smith": ({"h": "n", "H": "m"}, "..snnnnnns.. .ssDdnndDss. .ssddddddss. ..DddttddD.. ...dddddd... ...nn..nn...", ""),
    "healer": ({"h": "y", "H": "w"}, ".yyvvvvvvyy. .yvvvwwvvvy. .sgvvwwvvgs. ..gvvvvvvg.. ..gvvvvvvg.. ..wwwwwwww..", "..P.......... .PwP......... ..P.........."),
    "cook": ({"h": "o", "H": "o"}, "..rrwwwwrr.. .rrwwwwwwrr. .swwwwwwwws. ..wwwAAwww.. ..wwwwwwww.. ...DD..DD...", "..wwwwwwww.. .wwwwwwwwww. ..wAwAAwAw.."),
    "woodcutter": ({"h": "D", "H": "d"}, "..rDDDDDDr.. .rRrDDDDrRr. .sRrRrrRrRs. ..rRrRRrRr.. ...BB..BB... ...DD..DD...", "...gggggg... ..ggvvgggg.. .GGGGGGGGGG."),
}
SLIME = [
    "....cccc.... ..ccwwcccc.. .ccwcccccbb. .cccccccccb. cccckcckcccb cccckcckccbb bccccccccbbb .bbbbbbbbbb.",
    "....cccccc.... .cccwwcccccbb. cccwcccccccccb ccccckcckcccbb bcccckcckccbbb .bbbbbbbbbbbb.",
]
BAT = [
    "pp...p..p...pp Ppp..pppp..ppP PPpppyppyppPPP .PPppppppppPP. ..P..pwwp..P.. ......pp......",
    ".....p..p..... .....pppp..... ..pppyppyppp.. .ppPppppppPpp. ppPP.pwwp.PPpp pP....pp....Pp",
]
KING = """
    ......y...yy...y...... ......yy.yyyy.yy...... ......yyyyrryyyy...... ......oooooooooo......
    .....wwwwwwwwwwAA..... .....wwwwwwwwwwwA..... .....wkkkwwwwkkkA..... .....wkekwwwwkekA.....
    .....wwwwwkkwwwAA..... ......wwwwwwwwAA...... ...pppAwkwkwkwkAppp... ..pPPppAAAAAAAAppPPp..
    .pPPppppnnyynnppppPPp. .pPppppnnnooonnppppPp. .ppppppnnnnnnnnpppppp. .wwpnppnnnnnnnnppnpww.
    .wApnppnnnnnnnnppnpAw. ...pnpppnnnnnnpppnp... ...pnpppnnnnnnpppnp... ..ppnpppnnnnnnpppnpp..
    ..ppnppp.nnnn.pppnpp.. ..p..pp...nn...pp..p.."""
ITEMS = {
    "heart": ".rr.rr. rwrrrrr rrrrrrr .rrrrR. ..rrR.. ...R...",
    "no heart": ".mm.mm. mnnmnnm mnnnnnm .mnnnm. ..mnm.. ...m...",
    "moonpetal": "..wPw.. .PwywP. ..wPw.. ...g... .V.g.V. ..VgV..",
    "bat wing": "pppppp.. .pPPPppp ..pPPPPp ..p.pP.p",
    "ember": "...o... ..oo... ..oyo.o .oyyoo. ooywyoo oywwwyo .oywyo.",
    "spark": "..oo.. .oyyo. oywwyo oywwyo .oyyo. ..oo..",
    "mark": "yy yy yy yy .. yy",
}


def swing(stage):
    """An arc that opens to the right."""
    arc = Picture(20, 32)
    for y in range(32):
        for x in range(20):
            radius, turn = math.hypot(x, y - 15.5), math.atan2(y - 15.5, x + 0.01)
            if 16 - (4 - stage) * math.cos(turn) < radius < 16.9 and -1.3 + 0.6 * stage < turn < 0.5 + 0.5 * stage:
                arc.dot(x, y, "w" if radius > 14.5 else "c")
    return arc


def puff(stage):
    cloud = Picture(20, 20)
    for part in range(6):
        turn, out, size = part * math.pi / 3, 3 + 2.2 * stage, 3.2 - stage
        cloud.oval(10 + out * math.cos(turn), 10 + out * math.sin(turn), size, size, "w" if stage < 2 else "A")
    return cloud


def animations():
    """Each tag's frames, and how long each shows."""
    tags = {}
    for way in HEADS:
        poses = [figure(f"{HEADS[way]} {BODIES[way]} {legs}", HERO) for legs in LEGS["side" if way == "side" else "front"]]
        tags[f"stand {way}"] = ([poses[0]], 1000)
        tags[f"walk {way}"] = ([poses[1], poses[0], poses[2], poses[0]], 110)
    for name, (hair, body, hat) in VILLAGERS.items():
        poses = [Picture(14, 17).stamp(1, 10, body).stamp(1, 2 + nod, HEADS["down"], hair).stamp(1, 1 + nod, hat).outlined() for nod in (0, 1)]
        tags[name] = (poses, 600)
    tags["slime"] = ([figure(rows) for rows in SLIME], 260)
    tags["bat"] = ([figure(rows, lift=6) for rows in BAT], 130)
    tags["king"] = ([figure(KING, {"e": eye}, lift) for eye, lift in (("r", 1), ("r", 2), ("y", 3), ("r", 2))], 180)
    tags["swing"] = ([swing(stage) for stage in range(3)], 50)
    tags["puff"] = ([puff(stage) for stage in range(3)], 80)
    tags.update({name: ([figure(rows, lift=lift) for lift in (0, 1)], 400) for name, rows in ITEMS.items()})
    return tags


def write(folder):
    tags = animations()
    frames = [(picture, time) for pictures, time in tags.values() for picture in pictures]
    sheet, corners = shelve([picture for picture, _ in frames])
    sheet.save(folder / "actors.png")
    listed = [{"frame": {"x": x, "y": y, "w": p.width, "h": p.height}, "duration": time} for (p, time), (x, y) in zip(frames, corners)]
    ranges, first = [], 0
    for name, (pictures, _) in tags.items():
        ranges.append({"name": name, "from": first, "to": first + len(pictures) - 1, "direction": "forward"})
        first += len(pictures)
    meta = {"image": "actors.png", "size": {"w": sheet.width, "h": sheet.height}, "frameTags": ranges}
    (folder / "actors.json").write_text(json.dumps({"frames": listed, "meta": meta}).replace("}, {", "},\n{") + "\n")
