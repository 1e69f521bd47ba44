<?xml version="1.0" encoding="UTF-8"?>
<!-- Scene files are left out, since a model that is named on the command line runs with no question asked. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-myxo-snapshot">
    <comment>Myxo snapshot</comment>
    <icon name="myxo"/>
    <glob pattern="*.myxo"/>
    <magic><match type="string" offset="0" value="\x50\x2A\x4D\x18\x08\x00\x00\x00MYXO"/></magic>
  </mime-type>
  <!-- An old bitmap format has the ending .rle too. Being text tells a pattern from it. -->
  <mime-type type="text/x-life-pattern">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rle"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
  </mime-type>
  <mime-type type="text/x-p-lingua">
    <comment>P-Lingua system</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.pli"/>
  </mime-type>
</mime-info>
