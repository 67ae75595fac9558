<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridtune-scene">
    <comment>gridtune scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="gridtune"/>
    <glob pattern="*.gridtune"/>
  </mime-type>
  <mime-type type="application/x-gridtune-lesson">
    <comment>gridtune lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="gridtune"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
