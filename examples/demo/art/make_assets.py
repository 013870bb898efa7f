#!/usr/bin/env python3
"""Writes ../assets from the drawings and tunes in this folder. The build does not run it."""
import sys
from pathlib import Path

sys.dont_write_bytecode = True
import actors
import maps
import sounds

folder = Path(__file__).resolve().parent.parent / "assets"
folder.mkdir(exist_ok=True)
for part in (actors, maps, sounds):
    part.write(folder)
