packages:
  - packages/*
  - examples/*

allowBuilds:
  "@anthropic-ai/claude-code": true
  # It can take minutes to compile, and only the index needs it. scripts/toolchain.js builds it for the tests.
  better-sqlite3: false
  esbuild: false
  "@swc/core": false
  protobufjs: false

# `npm start` installs less than `npm test`; moving between the two must not ask.
confirmModulesPurge: false
updateNotifier: false

# The test kit depends on these, so that `npm start` can leave them out, and the whole repository uses them.
publicHoistPattern:
  - "@arethetypeswrong/cli"
  - "@biomejs/biome"
  - "@changesets/cli"
  - "@modelcontextprotocol/client"
  - "@sigstore/core"
  - axe-core
  - execa
  - knip
  - playwright-core
  - publint
  - vitest

# string-width compiles a pattern of every emoji, which takes longer than all the live view's frames together.
overrides:
  wrap-ansi@10>string-width: npm:fast-string-width@^3.0.2
