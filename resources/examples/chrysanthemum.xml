<?xml version="1.0" encoding="UTF-8"?>
<!-- Two wheels of curling petals turn against each other, and buds drift out between them and burst. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="topClockwise">
    <actionRef label="wheel"><param>1</param></actionRef>
  </action>

  <action label="topAnticlockwise">
    <actionRef label="wheel"><param>-1</param></actionRef>
  </action>

  <action label="topBuds">
    <repeat>
      <times>12</times>
      <action>
        <wait>50</wait>
        <fire>
          <direction>$rand * 140 - 70</direction>
          <bulletRef label="bud"><param>16 + $rank * 32</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>

  <!-- $1 is the way it turns. -->
  <action label="wheel">
    <fire>
      <direction type="absolute">0</direction>
      <bulletRef label="petal"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>100 + $rank * 100</times>
      <action>
        <repeat>
          <times>7</times>
          <action>
            <fire>
              <direction type="sequence">360 / 7 + $1 * 0.4</direction>
              <bulletRef label="petal"><param>$1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>6 - $rank * 3</wait>
      </action>
    </repeat>
  </action>

  <bullet label="petal">
    <speed>2.4</speed>
    <action>
      <changeSpeed><speed>0.7</speed><term>60</term></changeSpeed>
      <changeDirection><direction type="sequence">$1 * 0.9</direction><term>90</term></changeDirection>
      <wait>90</wait>
      <changeSpeed><speed>1.1 + $rank * 0.4</speed><term>80</term></changeSpeed>
    </action>
  </bullet>

  <!-- $1 is how many seeds it holds. -->
  <bullet label="bud">
    <speed>5 + $rand * 3</speed>
    <action>
      <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
      <wait>80</wait>
      <repeat>
        <times>$1</times>
        <action>
          <fire>
            <direction type="sequence">360 / $1</direction>
            <speed>0.9</speed>
            <bullet/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
