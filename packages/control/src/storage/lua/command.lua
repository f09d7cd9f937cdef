-- One command on one key. ARGV: the command, then what follows the key.
return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))
