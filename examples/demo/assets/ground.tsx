<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" name="ground" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="ground.png" width="256" height="64"/>
 <tile id="24"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="24" duration="600"/><frame tileid="25" duration="600"/></animation></tile>
 <tile id="26"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="26" duration="600"/><frame tileid="27" duration="600"/></animation></tile>
 <tile id="28"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="28" duration="600"/><frame tileid="29" duration="600"/></animation></tile>
 <tile id="30"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="30" duration="600"/><frame tileid="31" duration="600"/></animation></tile>
 <tile id="32"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="32" duration="600"/><frame tileid="33" duration="600"/></animation></tile>
 <tile id="34"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="34" duration="600"/><frame tileid="35" duration="600"/></animation></tile>
 <tile id="36"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="36" duration="600"/><frame tileid="37" duration="600"/></animation></tile>
 <tile id="38"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="38" duration="600"/><frame tileid="39" duration="600"/></animation></tile>
 <tile id="40"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="40" duration="600"/><frame tileid="41" duration="600"/></animation></tile>
 <tile id="42"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="42" duration="600"/><frame tileid="43" duration="600"/></animation></tile>
 <tile id="44"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="44" duration="600"/><frame tileid="45" duration="600"/></animation></tile>
 <tile id="46"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="46" duration="600"/><frame tileid="47" duration="600"/></animation></tile>
 <tile id="48"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="48" duration="600"/><frame tileid="49" duration="600"/></animation></tile>
 <tile id="50"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="50" duration="600"/><frame tileid="51" duration="600"/></animation></tile>
 <tile id="52"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="52" duration="600"/><frame tileid="53" duration="600"/></animation></tile>
 <tile id="54"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="54" duration="600"/><frame tileid="55" duration="600"/></animation></tile>
 <tile id="59"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="60"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="61"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="61" duration="150"/><frame tileid="62" duration="150"/></animation></tile>
</tileset>
