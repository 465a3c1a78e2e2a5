<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-merlon-level">
    <comment>Merlon level</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.merlon.Merlon"/>
    <glob pattern="*.merlon"/>
    <magic>
      <match type="string" offset="0:64" value="&quot;merlon-level&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-merlon-project">
    <comment>Merlon project</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.merlon.Merlon"/>
    <glob pattern="*.merlonproject"/>
  </mime-type>
</mime-info>
