<?xml version="1.0" encoding="UTF-8"?>
<!-- Shells fly out to either side and burst into rings of falling sparks. Fans are aimed at the player. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="topLeft">
    <actionRef label="mortar"><param>-1</param></actionRef>
  </action>

  <action label="topRight">
    <wait>30</wait>
    <actionRef label="mortar"><param>1</param></actionRef>
  </action>

  <action label="topFans">
    <wait>90</wait>
    <repeat>
      <times>4</times>
      <action>
        <actionRef label="fan"><param>4 + $rank * 8</param></actionRef>
        <wait>6</wait>
      </action>
    </repeat>
    <actionRef label="topFans"/>
  </action>

  <!-- $1 is the side that it fires to. -->
  <action label="mortar">
    <fire>
      <direction type="absolute">$1 * (60 + $rand * 90)</direction>
      <bulletRef label="shell"><param>24 + $rank * 32</param></bulletRef>
    </fire>
    <wait>60</wait>
    <actionRef label="mortar"><param>$1</param></actionRef>
  </action>

  <!-- $1 is how many gaps it has. -->
  <action label="fan">
    <fireRef label="dart"><param>-3 * $1</param></fireRef>
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">6</direction><speed>3</speed><bullet/></fire>
      </action>
    </repeat>
  </action>

  <fire label="dart">
    <direction type="aim">$1</direction>
    <speed>3</speed>
    <bullet/>
  </fire>

  <!-- $1 is how many sparks make one of its three rings. -->
  <bullet label="shell">
    <speed>4 + $rand * 4</speed>
    <action>
      <changeSpeed><speed>0</speed><term>45</term></changeSpeed>
      <wait>45</wait>
      <actionRef label="ring"><param>$1</param><param>2.4</param></actionRef>
      <actionRef label="ring"><param>$1</param><param>1.7</param></actionRef>
      <actionRef label="ring"><param>$1</param><param>1</param></actionRef>
      <vanish/>
    </action>
  </bullet>

  <!-- $1 sparks at speed $2. -->
  <action label="ring">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed>$2</speed>
          <bulletRef label="spark"/>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="spark">
    <action>
      <changeSpeed><speed>0.15</speed><term>70</term></changeSpeed>
      <accel><vertical>1.5</vertical><term>200</term></accel>
      <wait>220 + $rand * 120</wait>
      <vanish/>
    </action>
  </bullet>
</bulletml>
