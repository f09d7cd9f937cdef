import { install, run } from './run.mjs';

install('--filter', 'headgate', '--filter', 'example-overload...');
run('node', 'scripts/build.mjs', 'examples/overload');
run('node', 'examples/overload/dist/esm/compare.js');
