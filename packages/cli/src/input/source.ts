import { createReadStream } from 'node:fs';
import { MOST_SIZE } from '@headgate/policy/internal';
import { EXIT, Failure } from '../failure.js';
import type { Streams } from '../terminal.js';

export const STDIN = '-';

const CAUSES = new Map([
  ['ENOENT', 'there is no such file'],
  ['EISDIR', 'this is a folder, not a file'],
  ['EACCES', 'permission to read it is denied'],
]);

/** A file, or the standard input. */
export class Source {
  bytesRead = 0;

  constructor(
    readonly path: string,
    private readonly stdin?: Streams['stdin'],
  ) {}

  get name(): string {
    return this.isStdin ? 'standard input' : this.path;
  }

  get isStdin(): boolean {
    return this.path === STDIN && !!this.stdin;
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of (this.isStdin && this.stdin) || createReadStream(this.path)) {
        this.bytesRead += chunk.length;
        yield chunk;
      }
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      throw new Failure(EXIT.badUsage, [{ file: this.name, message: CAUSES.get(code) ?? message }]);
    }
  }

  /** All of it, or enough to show that it has more than `most` bytes. */
  async bytes(most = MOST_SIZE): Promise<Buffer> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.chunks()) {
      chunks.push(chunk);
      if (this.bytesRead > most) break;
    }
    return Buffer.concat(chunks);
  }
}
