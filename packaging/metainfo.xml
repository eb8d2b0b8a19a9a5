<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$id</id>
  <name>Risk Desktop</name>
  <summary>$summary</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Risk Desktop says what a roll, a war or a whole turn will come to, exactly and by really throwing dice.
      It keeps your game on a map, advises what to go for, rolls battles or follows real dice, and keeps each
      player's luck. It works offline.
    </p>
    <p>Risk is a trademark of Hasbro, which has no part in this project.</p>
  </description>
  <launchable type="desktop-id">risk-desktop.desktop</launchable>
  <provides>
    <binary>risk-desktop</binary>
    <binary>risk-odds</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>
