packages:
  - packages/*
  - examples/*
  - tests
  - tests/adapters/nest11

allowBuilds:
  "@apollo/protobufjs": false
  bun: true
  deno: true
