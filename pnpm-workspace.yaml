packages:
  - packages/*
  - examples/*

allowBuilds:
  "@anthropic-ai/claude-code": true
  esbuild: false

# `npm start` installs less than `npm test`; moving between the two must not ask.
confirmModulesPurge: false
updateNotifier: false

# The test kit depends on these, so that `npm start` can leave them out, and the whole repository uses them.
publicHoistPattern: ["@biomejs/biome", "@changesets/cli", "@modelcontextprotocol/sdk", execa, vitest]
