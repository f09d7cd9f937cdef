// Makes the root package installable from git. After a plain `npm install` it also leaves the workspace ready for work.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { install, root } from './run.mjs';

// pnpm runs this on each install of the workspace, which must stay quick.
if (process.env.npm_config_user_agent?.startsWith('pnpm/')) process.exit(0);

// For an install from git, npm runs this twice in a temporary clone.
const isTemporaryClone = path.basename(root).startsWith('git-clone');
if (isTemporaryClone && existsSync(path.join(root, 'dist'))) process.exit(0);

if (!isTemporaryClone) install();
await import('./umbrella.mjs');
