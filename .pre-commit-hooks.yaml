# `system` leaves PATH alone, so the Python and compilers that are judged are the user's own.
- id: buildcheck
  name: buildcheck
  description: Find what would break a source build on this host
  entry: buildcheck --brief
  language: system
  always_run: true
  pass_filenames: false
  # Otherwise the warnings of a hook that passes are hidden.
  verbose: true
