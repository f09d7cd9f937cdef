// The scenarios that take long or need more programs. Arguments go to Vitest.
import { install, run } from './run.mjs';

install();
run('node', 'scripts/build.mjs');
process.env.HEADGATE_TESTS = 'slow';
// One file at a time, so that a whole build or a flood does not starve a failover.
run('vitest', 'run', '--project', 'headgate-tests', '--no-file-parallelism', ...process.argv.slice(2));
