# The presets and profiles are compiled in, so the program needs no files beside it. They are offered in this order,
# and the first preset is the one that a new user sees.
set(presets
  wal-vs-delete mmap-cliff cache-size reader-scaling beyond-memory
  locked-despite-timeout long-write reader-blocks-commit busy-fairness rails-ladder
  wal-growth checkpoint-starvation
  checkpoint-spikes reconnect-cost durability-cost
  writer-scaling single-writer hot-row slow-commit
  chirp-queries oltp-phases frameworks)

set(profiles rails-7.1 rails-8 django python better-sqlite3 go-sqlite3 sqlx pocketbase ef-core)

function(embed output folder)
  set(entries "")
  foreach(name IN LISTS ARGN)
    file(READ ${folder}/${name}.toml text)
    string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name}.toml)
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()

embed(embedded.inc . ${presets})
embed(profiles.inc profiles ${profiles})
