packages:
  - packages/*
  - examples/*
  - bench
  - tests
  - tests/adapters/nest11

allowBuilds:
  "@apollo/protobufjs": false
  bun: true
  deno: true
