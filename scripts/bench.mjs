// Arguments name the parts to run: memory, valkey, http, growth.
import { install, run } from './run.mjs';

install();
run('node', 'scripts/build.mjs');
run('node', 'bench/main.mjs', ...process.argv.slice(2));
