import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test.each([
  { algorithm: 'sliding-window', keys: 2_000_000, keyLength: 12 },
  { algorithm: 'sliding-log', keys: 2_000_000, keyLength: 12 },
  { algorithm: 'token-bucket', keys: 120_000, keyLength: 16_384 },
])(
  '$keys keys of $keyLength bytes grow the process by under 30 MiB: $algorithm',
  { timeout: 300_000 },
  async (flood) => {
    const args = ['--expose-gc', 'flood.mjs', JSON.stringify(flood)];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname });
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({ admitted: flood.keys, refused: true, newcomer: [true, true, true, false] });
    expect(result.heldMiB).toBeLessThan(30);
    expect(result.rssMiB).toBeLessThan(30);
  },
);
