#!/usr/bin/env node
import { runCommand } from '../dist/esm/index.js';

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await runCommand(process.argv.slice(2));
