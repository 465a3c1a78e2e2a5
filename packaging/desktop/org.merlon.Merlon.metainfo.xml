<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.merlon.Merlon</id>
  <name>Merlon</name>
  <summary>Draw levels for retro shooters and Doom</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Merlon authors</developer_name>
  <description>
    <p>
      Merlon is a sector editor. You draw Doom-style walls in a plan window, and a 3D window follows every movement
      of the mouse. Add models, terrain and lights, walk the level, and release it as one web page, a glTF model or a WAD.
    </p>
  </description>
  <launchable type="desktop-id">org.merlon.Merlon.desktop</launchable>
  <provides>
    <binary>merlon</binary>
    <binary>merlon-cli</binary>
    <mediatype>application/x-merlon-level</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@PROJECT_VERSION@" date="@MERLON_RELEASE_DAY@"/>
  </releases>
</component>
