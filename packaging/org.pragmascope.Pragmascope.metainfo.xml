<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.pragmascope.Pragmascope</id>
  <name>Pragmascope</name>
  <summary>See what SQLite's settings do under concurrent load</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Pragmascope runs real readers and writers against a real database, and charts reads per second, p99 latency and
      SQLITE_BUSY as they happen. It shows the cause of each number, teaches how the write-ahead log works, and tunes a
      copy of your own database.
    </p>
  </description>
  <launchable type="desktop-id">pragmascope.desktop</launchable>
  <provides>
    <binary>pragmascope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
