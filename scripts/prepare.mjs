// Makes the root package installable from git. After a plain `npm install` it also leaves the workspace ready for work.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';

const { npm_config_user_agent: agent = '', npm_package_resolved: source = '' } = process.env;

// pnpm runs this on each install of the workspace, and npm runs it twice in its temporary clone.
const isPnpm = agent.startsWith('pnpm/');
const isDone = path.basename(source).startsWith('git-clone') && existsSync(path.join(root, 'dist'));

if (!isPnpm && !isDone) await import('./umbrella.mjs');
