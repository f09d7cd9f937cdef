version: 1
rules:
  - { id: api, limit: 100, window: 1m }
