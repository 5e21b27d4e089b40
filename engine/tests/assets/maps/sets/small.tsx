<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="small" tilewidth="8" tileheight="8" spacing="1" margin="2" tilecount="6" columns="3">
 <image source="small.png" trans="ff00ff" width="30" height="21"/>
 <tile id="0" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="hits" type="int" value="3"/>
  </properties>
  <objectgroup>
   <object id="1" x="1" y="2" width="6" height="4"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="200"/>
   <frame tileid="3" duration="100"/>
  </animation>
 </tile>
</tileset>
