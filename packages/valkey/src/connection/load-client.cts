// CommonJS, because only `require` can load an optional peer synchronously in both builds.

/** The client class of ioredis, else of iovalkey. Undefined if neither is installed. */
function loadClient(): unknown {
  try {
    return require('ioredis');
  } catch (error) {
    if (!isNotFound(error)) throw error;
  }
  try {
    return require('iovalkey');
  } catch (error) {
    if (!isNotFound(error)) throw error;
  }
  return undefined;
}

function isNotFound(error: unknown): boolean {
  return /Cannot find (module|package)/.test((error as Error).message);
}

export = loadClient;
