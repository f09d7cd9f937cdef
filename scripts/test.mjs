// Arguments go to Vitest.
import { install, run } from './run.mjs';

install();
run('node', 'scripts/build.mjs');
run('vitest', 'run', ...process.argv.slice(2));
