<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="320" columns="16">
 <image source="ground.png" width="288" height="360"/>
 <tile id="125" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="125" duration="220"/>
   <frame tileid="172" duration="220"/>
   <frame tileid="219" duration="220"/>
   <frame tileid="266" duration="220"/>
  </animation>
 </tile>
 <tile id="126" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="126" duration="220"/>
   <frame tileid="173" duration="220"/>
   <frame tileid="220" duration="220"/>
   <frame tileid="267" duration="220"/>
  </animation>
 </tile>
 <tile id="127" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="127" duration="220"/>
   <frame tileid="174" duration="220"/>
   <frame tileid="221" duration="220"/>
   <frame tileid="268" duration="220"/>
  </animation>
 </tile>
 <tile id="128" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="128" duration="220"/>
   <frame tileid="175" duration="220"/>
   <frame tileid="222" duration="220"/>
   <frame tileid="269" duration="220"/>
  </animation>
 </tile>
 <tile id="129" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="129" duration="220"/>
   <frame tileid="176" duration="220"/>
   <frame tileid="223" duration="220"/>
   <frame tileid="270" duration="220"/>
  </animation>
 </tile>
 <tile id="130" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="130" duration="220"/>
   <frame tileid="177" duration="220"/>
   <frame tileid="224" duration="220"/>
   <frame tileid="271" duration="220"/>
  </animation>
 </tile>
 <tile id="131" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="131" duration="220"/>
   <frame tileid="178" duration="220"/>
   <frame tileid="225" duration="220"/>
   <frame tileid="272" duration="220"/>
  </animation>
 </tile>
 <tile id="132" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="132" duration="220"/>
   <frame tileid="179" duration="220"/>
   <frame tileid="226" duration="220"/>
   <frame tileid="273" duration="220"/>
  </animation>
 </tile>
 <tile id="133" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="133" duration="220"/>
   <frame tileid="180" duration="220"/>
   <frame tileid="227" duration="220"/>
   <frame tileid="274" duration="220"/>
  </animation>
 </tile>
 <tile id="134" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="134" duration="220"/>
   <frame tileid="181" duration="220"/>
   <frame tileid="228" duration="220"/>
   <frame tileid="275" duration="220"/>
  </animation>
 </tile>
 <tile id="135" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="135" duration="220"/>
   <frame tileid="182" duration="220"/>
   <frame tileid="229" duration="220"/>
   <frame tileid="276" duration="220"/>
  </animation>
 </tile>
 <tile id="136" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="136" duration="220"/>
   <frame tileid="183" duration="220"/>
   <frame tileid="230" duration="220"/>
   <frame tileid="277" duration="220"/>
  </animation>
 </tile>
 <tile id="137" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="137" duration="220"/>
   <frame tileid="184" duration="220"/>
   <frame tileid="231" duration="220"/>
   <frame tileid="278" duration="220"/>
  </animation>
 </tile>
 <tile id="138" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="138" duration="220"/>
   <frame tileid="185" duration="220"/>
   <frame tileid="232" duration="220"/>
   <frame tileid="279" duration="220"/>
  </animation>
 </tile>
 <tile id="139" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="139" duration="220"/>
   <frame tileid="186" duration="220"/>
   <frame tileid="233" duration="220"/>
   <frame tileid="280" duration="220"/>
  </animation>
 </tile>
 <tile id="140" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="140" duration="220"/>
   <frame tileid="187" duration="220"/>
   <frame tileid="234" duration="220"/>
   <frame tileid="281" duration="220"/>
  </animation>
 </tile>
 <tile id="141" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="141" duration="220"/>
   <frame tileid="188" duration="220"/>
   <frame tileid="235" duration="220"/>
   <frame tileid="282" duration="220"/>
  </animation>
 </tile>
 <tile id="142" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="142" duration="220"/>
   <frame tileid="189" duration="220"/>
   <frame tileid="236" duration="220"/>
   <frame tileid="283" duration="220"/>
  </animation>
 </tile>
 <tile id="143" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="143" duration="220"/>
   <frame tileid="190" duration="220"/>
   <frame tileid="237" duration="220"/>
   <frame tileid="284" duration="220"/>
  </animation>
 </tile>
 <tile id="144" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="144" duration="220"/>
   <frame tileid="191" duration="220"/>
   <frame tileid="238" duration="220"/>
   <frame tileid="285" duration="220"/>
  </animation>
 </tile>
 <tile id="145" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="145" duration="220"/>
   <frame tileid="192" duration="220"/>
   <frame tileid="239" duration="220"/>
   <frame tileid="286" duration="220"/>
  </animation>
 </tile>
 <tile id="146" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="146" duration="220"/>
   <frame tileid="193" duration="220"/>
   <frame tileid="240" duration="220"/>
   <frame tileid="287" duration="220"/>
  </animation>
 </tile>
 <tile id="147" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="147" duration="220"/>
   <frame tileid="194" duration="220"/>
   <frame tileid="241" duration="220"/>
   <frame tileid="288" duration="220"/>
  </animation>
 </tile>
 <tile id="148" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="148" duration="220"/>
   <frame tileid="195" duration="220"/>
   <frame tileid="242" duration="220"/>
   <frame tileid="289" duration="220"/>
  </animation>
 </tile>
 <tile id="149" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="149" duration="220"/>
   <frame tileid="196" duration="220"/>
   <frame tileid="243" duration="220"/>
   <frame tileid="290" duration="220"/>
  </animation>
 </tile>
 <tile id="150" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="150" duration="220"/>
   <frame tileid="197" duration="220"/>
   <frame tileid="244" duration="220"/>
   <frame tileid="291" duration="220"/>
  </animation>
 </tile>
 <tile id="151" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="151" duration="220"/>
   <frame tileid="198" duration="220"/>
   <frame tileid="245" duration="220"/>
   <frame tileid="292" duration="220"/>
  </animation>
 </tile>
 <tile id="152" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="152" duration="220"/>
   <frame tileid="199" duration="220"/>
   <frame tileid="246" duration="220"/>
   <frame tileid="293" duration="220"/>
  </animation>
 </tile>
 <tile id="153" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="153" duration="220"/>
   <frame tileid="200" duration="220"/>
   <frame tileid="247" duration="220"/>
   <frame tileid="294" duration="220"/>
  </animation>
 </tile>
 <tile id="154" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="154" duration="220"/>
   <frame tileid="201" duration="220"/>
   <frame tileid="248" duration="220"/>
   <frame tileid="295" duration="220"/>
  </animation>
 </tile>
 <tile id="155" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="155" duration="220"/>
   <frame tileid="202" duration="220"/>
   <frame tileid="249" duration="220"/>
   <frame tileid="296" duration="220"/>
  </animation>
 </tile>
 <tile id="156" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="156" duration="220"/>
   <frame tileid="203" duration="220"/>
   <frame tileid="250" duration="220"/>
   <frame tileid="297" duration="220"/>
  </animation>
 </tile>
 <tile id="157" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="157" duration="220"/>
   <frame tileid="204" duration="220"/>
   <frame tileid="251" duration="220"/>
   <frame tileid="298" duration="220"/>
  </animation>
 </tile>
 <tile id="158" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="158" duration="220"/>
   <frame tileid="205" duration="220"/>
   <frame tileid="252" duration="220"/>
   <frame tileid="299" duration="220"/>
  </animation>
 </tile>
 <tile id="159" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="159" duration="220"/>
   <frame tileid="206" duration="220"/>
   <frame tileid="253" duration="220"/>
   <frame tileid="300" duration="220"/>
  </animation>
 </tile>
 <tile id="160" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="160" duration="220"/>
   <frame tileid="207" duration="220"/>
   <frame tileid="254" duration="220"/>
   <frame tileid="301" duration="220"/>
  </animation>
 </tile>
 <tile id="161" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="161" duration="220"/>
   <frame tileid="208" duration="220"/>
   <frame tileid="255" duration="220"/>
   <frame tileid="302" duration="220"/>
  </animation>
 </tile>
 <tile id="162" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="162" duration="220"/>
   <frame tileid="209" duration="220"/>
   <frame tileid="256" duration="220"/>
   <frame tileid="303" duration="220"/>
  </animation>
 </tile>
 <tile id="163" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="163" duration="220"/>
   <frame tileid="210" duration="220"/>
   <frame tileid="257" duration="220"/>
   <frame tileid="304" duration="220"/>
  </animation>
 </tile>
 <tile id="164" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="164" duration="220"/>
   <frame tileid="211" duration="220"/>
   <frame tileid="258" duration="220"/>
   <frame tileid="305" duration="220"/>
  </animation>
 </tile>
 <tile id="165" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="165" duration="220"/>
   <frame tileid="212" duration="220"/>
   <frame tileid="259" duration="220"/>
   <frame tileid="306" duration="220"/>
  </animation>
 </tile>
 <tile id="166" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="166" duration="220"/>
   <frame tileid="213" duration="220"/>
   <frame tileid="260" duration="220"/>
   <frame tileid="307" duration="220"/>
  </animation>
 </tile>
 <tile id="167" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="167" duration="220"/>
   <frame tileid="214" duration="220"/>
   <frame tileid="261" duration="220"/>
   <frame tileid="308" duration="220"/>
  </animation>
 </tile>
 <tile id="168" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="168" duration="220"/>
   <frame tileid="215" duration="220"/>
   <frame tileid="262" duration="220"/>
   <frame tileid="309" duration="220"/>
  </animation>
 </tile>
 <tile id="169" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="169" duration="220"/>
   <frame tileid="216" duration="220"/>
   <frame tileid="263" duration="220"/>
   <frame tileid="310" duration="220"/>
  </animation>
 </tile>
 <tile id="170" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="170" duration="220"/>
   <frame tileid="217" duration="220"/>
   <frame tileid="264" duration="220"/>
   <frame tileid="311" duration="220"/>
  </animation>
 </tile>
 <tile id="171" type="water">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="171" duration="220"/>
   <frame tileid="218" duration="220"/>
   <frame tileid="265" duration="220"/>
   <frame tileid="312" duration="220"/>
  </animation>
 </tile>
</tileset>
