<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" name="props" tilewidth="64" tileheight="56" tilecount="12" columns="0">
 <tile id="0" type="tree"><image source="tree.png" width="32" height="38"/></tile>
 <tile id="1" type="autumn tree"><image source="autumn_tree.png" width="32" height="38"/></tile>
 <tile id="2" type="red house"><image source="red_house.png" width="64" height="56"/></tile>
 <tile id="3" type="blue house"><image source="blue_house.png" width="64" height="56"/></tile>
 <tile id="4" type="lantern"><image source="lantern.png" width="14" height="28"/></tile>
 <tile id="5" type="lit lantern"><image source="lit_lantern.png" width="14" height="28"/></tile>
 <tile id="6" type="gate"><image source="gate.png" width="48" height="44"/></tile>
 <tile id="7" type="bush"><image source="bush.png" width="18" height="10"/></tile>
 <tile id="8" type="rock"><image source="rock.png" width="14" height="8"/></tile>
 <tile id="9" type="stump"><image source="stump.png" width="12" height="8"/></tile>
 <tile id="10" type="fence"><image source="fence.png" width="16" height="9"/></tile>
 <tile id="11" type="pillar"><image source="pillar.png" width="14" height="23"/></tile>
</tileset>
