-- ARGV: cursor, count.
return { scan(KEYS[1], ARGV[1], ARGV[2]) }
