// node bench/main.mjs [memory] [sqlite] [valkey] [postgres] [busy-key] [prefetch] [http] [growth] [sizes] [queue]
//   [outbound] [overload] [--only SET-UP,SET-UP [--clients N] [--in-flight N] [--processes N]]
import { availableParallelism, cpus } from 'node:os';
import { parts } from './choice.mjs';
import { HEATS, ROUNDS } from './race.mjs';

console.log(
  `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}, medians of ${HEATS} × ${ROUNDS} rounds\n`,
);
for (const part of parts) await import(`./${part}.mjs`);
