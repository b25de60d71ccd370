# The course is compiled in, in this order.
embed(course.inc . md
  journal log snapshots checkpoints growing-wal one-writer
  locked-at-once cache-and-mmap synchronous recovery backups batching slow-sql two-programs)
embed(glossary.inc . md glossary)
