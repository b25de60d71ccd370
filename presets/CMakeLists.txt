# The presets are compiled in, so the program needs no files beside it. They are offered in this order, and the first
# is the one that a new user sees.
set(presets wal-vs-delete mmap-cliff cache-size)

set(entries "")
foreach(name IN LISTS presets)
  file(READ ${name}.toml text)
  string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.toml)
endforeach()
file(CONFIGURE OUTPUT embedded.inc CONTENT "@entries@" @ONLY)
