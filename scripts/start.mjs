import { install, run } from './run.mjs';

install('--filter', 'headgate', '--filter', 'example-express...');
run('node', 'scripts/build.mjs', 'examples/express');
await import(new URL('../examples/express/dist/esm/server.js', import.meta.url).href);
