import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { startValkey } from '../support/valkey-server.mjs';

const SERVER = fileURLToPath(new URL('../../examples/saas-api/dist/esm/server.js', import.meta.url));

function originOf(child) {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      output += chunk;
      const [, origin] = /Listening on (\S+)\n/.exec(output) ?? [];
      if (origin) resolve(origin);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.once('exit', () => reject(new Error(`The example did not start:\n${output}`)));
  });
}

/** The example as two processes on a Valkey of their own. */
export async function deploy(variables = {}, valkeyConfig = []) {
  const valkey = await startValkey(valkeyConfig);
  const timeouts = { STORE_TIMEOUT: '20s', LOOKUP_TIMEOUT: '20s' };
  const env = { ...process.env, PORT: '0', VALKEY_URL: valkey.url, ...timeouts, ...variables };
  const children = [0, 1].map(() => spawn(process.execPath, [SERVER], { env }));
  const exits = children.map((child) => once(child, 'exit'));
  const stop = async () => {
    for (const child of children) child.kill('SIGKILL');
    await Promise.all([...exits, valkey.stop()]);
  };
  try {
    return { origins: await Promise.all(children.map(originOf)), valkey, children, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
