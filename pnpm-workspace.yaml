packages:
  - packages/*
  - examples/*

allowBuilds:
  "@anthropic-ai/claude-code": true
  esbuild: false

# `npm start` installs less than `npm test`; moving between the two must not ask.
confirmModulesPurge: false
updateNotifier: false
