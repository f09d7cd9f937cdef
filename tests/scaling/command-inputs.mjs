// What the fuzzer gives to `headgate import nginx` and `headgate replay`. See parsers.mjs for the notation.

const ZONE = 'limit_req_zone $remote_addr zone=z:1m;';
const LIMIT = 'limit_req zone=z;';
const OWN_ZONE = 'limit_req_zone $remote_addr zone=z§:1m;';
const TABLE_ZONE = `limit_req_zone $t zone=z:1m; ${LIMIT}`;

export const NGINX = {
  frames: [`${ZONE} ${LIMIT} …`, `${ZONE} server { … }`, `${ZONE} location /p { ${LIMIT} … }`],
  pieces: [
    'location /p§ {}',
    `location /p§/ { ${LIMIT} }`,
    'location = /p§ { deny ::§; }',
    `location ~ §$ { ${LIMIT} }`,
    'location /p§ { location ~ a {} location /p§/a {} }',
    'location /p§ { limit_req zone=z burst=§; }',
    'rewrite a /p§;',
    'rewrite a /$1;',
    'deny ::§;',
    'allow 1::§;',
    'limit_req zone=z§;',
    OWN_ZONE,
    'a b;',
    'server { server_name h§; }',
    `server { server_name .h§; ${LIMIT} }`,
    'server { listen §; server_name ~a; }',
    'server_name h§;',
    'listen §;',
    'map $http_a $m§ { a b; }',
    'set $s§ a;',
    'include missing§/*.conf;',
    'if ($arg_a = §) { return 403; }',
    'if ($arg_b = §) { break; }',
    'error_page § /e§;',
    'server { return 444; }',
    `location /p§/ { ${LIMIT} proxy_pass http://a/q§/; }`,
    'location ~ a§ { deny all; }',
    'index i§;',
  ],
  known: [
    ['…', `${OWN_ZONE} location /p§ { limit_req zone=z§; }`],
    ['…', `${OWN_ZONE} server { server_name .h§.test; limit_req zone=z§; }`],
    ['…', 'map $http_a $m§ { a $uri; } limit_req_zone $m§ zone=z§:1m; limit_req zone=z§;'],
    ['…', 'deny ::§; allow 1::§;'],
    ['…', 'deny ::§; location /p§ {}'],
    [`${ZONE} …`, `location /p§ { ${LIMIT} try_files a /$uri; } location ~ §$ {}`],
    [`geo $t { … } ${TABLE_ZONE}`, '::§ §;'],
    [`geo $t { default a; … } ${TABLE_ZONE}`, '::§ "";'],
    [`map $uri $t { … } ${TABLE_ZONE}`, '~a§ a; ~b§ "";'],
    [`map $http_a $u { … } map $u $t { … } ${TABLE_ZONE}`, '§ v§;'],
  ],
};

export const NGINX_WORDS = {
  frames: ['a …;', 'a "…";', 'a_by_lua_block { … }', `${ZONE} location /… { ${LIMIT} }`, 'server { server_name …; }'],
  pieces: ['a', 'a.', '\\', '\\"', '${', '$a', '/', '[', '=', '[=[', '--', '"', "'", '#', ' ', '\n'],
  known: [
    ...['a;', 'a{}', 'a ', 'server{}', 'location /§{}', 'deny ::§;', 'include a;'].map((piece) => ['…', piece]),
    [`map $http_a $u { a …; } limit_req_zone ${'$u'.repeat(400)} zone=z:1m; ${LIMIT}`, 'a'],
  ],
};

const TIME = '[10/Oct/2026:13:55:36 +0000]';

export const LOGS = {
  frames: [
    '…',
    `… ${TIME} "GET / HTTP/1.1" 200 1`,
    `::1 - - ${TIME} "GET /…" 200 1`,
    `::1 - - ${TIME} "GET /" 200 …`,
    `::1 - - ${TIME} "GET /" 200 1 "-" "…"`,
    '{"time":1,"request":"GET /…\\n"}',
    '{"time":1,"ip":"…"}',
    '{"time":1,…}',
    `${TIME} ::1 … "GET / HTTP/1.1" 200`,
    'a=…',
    'a:1\tb:…',
    'web-1 | …',
    '#Fields: a b\n…',
    '{"log":"…"}',
  ],
  pieces: [
    ' ',
    ',',
    ', ',
    '[',
    ']',
    '] ',
    '"',
    '\\"',
    '\\x41',
    '\\',
    ' HTTP/1',
    '1',
    '.',
    ':',
    'a',
    '"k§":1,',
    '\u2028',
    '\n',
  ],
};
