import { availableParallelism, cpus } from 'node:os';
import { HEATS, ROUNDS } from './race.mjs';

const PARTS = ['memory', 'valkey', 'http', 'growth'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = chosen.find((part) => !PARTS.includes(part));
if (unknown) {
  console.error(`There is no part named ${unknown}. Choose from: ${PARTS.join(', ')}`);
  process.exit(2);
}

console.log(
  `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}, medians of ${HEATS} × ${ROUNDS} rounds\n`,
);
for (const part of chosen) await import(`./${part}.mjs`);
