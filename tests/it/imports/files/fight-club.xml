<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <item><name>Tongs</name><ac>1</ac></item>
  <monster>
    <name>Kiln Newt</name><size>L</size><type>elemental, Pots &amp; Pans</type>
    <ac>14 (natural armor)</ac><hp>45 (6d10+12)</hp><speed>40 ft., climb 20 ft.</speed>
    <str>16</str><dex>14</dex><con>15</con><int>3</int><wis>12</wis><cha>6</cha>
    <save>Dexterity +4</save>
    <resist>bludgeoning, piercing, and slashing from nonmagical attacks</resist>
    <immune>fire</immune><conditionImmune>poisoned</conditionImmune><cr>2</cr>
    <action><name>Multiattack</name><text>The newt makes two bite attacks.</text></action>
    <action>
      <name>Bite</name>
      <text>Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage plus 2 (1d4) fire damage.</text>
      <attack>Bite||1d8+3+1d4</attack>
    </action>
    <action>
      <name>Cinders</name><recharge>D5</recharge>
      <text>The newt spits cinders in a 15-foot cone. Each creature in that area must make a DC 12 Dexterity saving throw, taking 10 (3d6) fire damage on a failed save, or half as much damage on a successful one.</text>
    </action>
  </monster>
</compendium>
