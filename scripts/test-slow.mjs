// The scenarios that take long or need more programs. Arguments go to Vitest.
import { install, run } from './run.mjs';

install();
run('node', 'scripts/build.mjs');
process.env.HEADGATE_TESTS = 'slow';
run('vitest', 'run', '--project', 'headgate-tests', ...process.argv.slice(2));
