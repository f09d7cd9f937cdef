import { startValkey } from './valkey-server.mjs';

/** One Valkey for the tests that do it no harm. They keep apart by their prefixes. */
export default async function setup(project) {
  const server = await startValkey();
  project.provide('valkeyUrl', server.url);
  return () => server.stop();
}
