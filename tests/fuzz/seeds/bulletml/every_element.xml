<?xml version="1.0"?>
<bulletml type="horizontal">
<action label="top"><repeat><times>2+$rank*4</times><action>
<fireRef label="f"><param>$rand*90</param></fireRef><wait>7%4</wait></action></repeat></action>
<fire label="f"><direction type="sequence">$1</direction><speed type="relative">1</speed><bulletRef label="b"/></fire>
<bullet label="b"><actionRef label="a"><param>(1-3)/2</param></actionRef></bullet>
<action label="a"><accel><horizontal>$1</horizontal><vertical type="sequence">0.1</vertical><term>9</term></accel>
<changeSpeed><speed>2</speed><term>3</term></changeSpeed><changeDirection><direction type="aim">5</direction><term>4</term></changeDirection>
<wait>9</wait><fire><bullet/></fire><vanish/></action>
</bulletml>
