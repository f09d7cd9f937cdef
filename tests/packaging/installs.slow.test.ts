import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { isModule, packages } from '../../scripts/packages.mjs';
import { root } from '../../scripts/run.mjs';
import { snippetsOf } from '../docs/pages.ts';
import { expectToServeAndRefuse } from '../docs/quick-start.ts';
import { freshTable } from '../postgres/rig.ts';
import { freshPrefix } from '../support/stores.ts';
import { JOBS, postgresUrl, withDependencies } from './jobs/list.ts';
import { freshClone, newFolder, PNPM, sh } from './scratch.ts';

const consumer = path.join(import.meta.dirname, 'consumer');
const entries = packages.flatMap(({ manifest, entries }) => entries.map((it) => path.posix.join(manifest.name, it)));
const { dependencies } = JSON.parse(readFileSync(path.join(consumer, 'package.json'), 'utf8'));
const theRest = Object.entries(dependencies)
  .map(([name, version]) => `${name}@${version}`)
  .join(' ');

const tarballsOf = (names) => names.map((name) => `../headgate/tarballs/headgate-${name}-*.tgz`).join(' ');
const QUICKLY = '--prefer-offline --no-audit --no-fund';

/**
 * `least` is what the README tells an Express app to type. `all` adds every package, framework and tool. `only` gives
 * another app just the packages and drivers of one job.
 */
const INSTALLS = [
  {
    name: 'tarballs with npm',
    scope: '@headgate',
    least: 'npm install express ../headgate/tarballs/headgate-{core,memory,express}-*.tgz',
    all: `npm install ${theRest} ../headgate/tarballs/*.tgz`,
    only: (uses, drivers) => `npm install ${QUICKLY} ${drivers} ${tarballsOf(withDependencies(uses))}`,
  },
  {
    name: 'tarballs with pnpm',
    scope: '@headgate',
    least: `cat ../headgate/tarballs/pnpm-overrides.yaml >> pnpm-workspace.yaml
      ${PNPM} add express ../headgate/tarballs/headgate-express-*.tgz`,
    all: `${PNPM} add --ignore-scripts ${theRest} ../headgate/tarballs/*.tgz`,
    only: (uses, drivers) => `cat ../headgate/tarballs/pnpm-overrides.yaml >> pnpm-workspace.yaml
      ${PNPM} add --prefer-offline --ignore-scripts ${drivers} ${tarballsOf(uses)}`,
  },
  {
    name: 'git with npm',
    scope: 'headgate',
    least: 'npm install express "git+file://$(dirname "$PWD")/headgate"',
    all: `npm install ${theRest}`,
    // A copy of the first app, since each install from git is a whole build.
    only: (_uses, drivers) => `cp -RP "../git with npm/." . && npm pkg delete dependencies.express
      npm install ${QUICKLY} ${drivers}`,
  },
];

const TYPESCRIPT_5 = 'node_modules/.bin/tsc';
const TYPESCRIPT_7 = path.join(root, 'node_modules/.bin/tsc');
const COMPILERS = [
  ['5, nodenext', 'module', `${TYPESCRIPT_5} --module nodenext`],
  ['5, node16 in a CommonJS package', 'commonjs', `${TYPESCRIPT_5} --module node16`],
  ['5, commonjs', 'commonjs', `${TYPESCRIPT_5} --module commonjs --moduleResolution node10`],
  ['5, bundler', 'module', `${TYPESCRIPT_5} --module esnext --moduleResolution bundler`],
  ['7, nodenext', 'module', `"${TYPESCRIPT_7}" --module nodenext`],
  ['7, commonjs', 'commonjs', `"${TYPESCRIPT_7}" --module commonjs --moduleResolution bundler`],
];

beforeAll(async () => {
  await sh(await freshClone('headgate'), 'npm run pack');
});

test('every package has a job', () => {
  expect(new Set(JOBS.flatMap(({ uses }) => uses))).toEqual(new Set(packages.map(({ name }) => name)));
});

describe.each(INSTALLS)('$name', ({ name, scope, least, all, only }) => {
  const inScope = (text) => text.replaceAll('@headgate/', `${scope}/`);
  let app: string;
  const at = (...parts) => path.join(app, ...parts);

  beforeAll(async () => {
    app = newFolder(name);
    writeFileSync(at('package.json'), '{ "private": true }');
    await sh(app, least);
  });

  test("runs the README's first example", () =>
    expectToServeAndRefuse(inScope(snippetsOf('README.md')[0].code), at('first.mjs')));

  test('brings no other framework, and no Valkey client', () => {
    const peers = packages.flatMap(({ manifest }) => Object.keys(manifest.peerDependencies ?? {}));
    const isInstalled = (peer) =>
      ['node_modules', 'node_modules/.pnpm/node_modules'].some((it) => existsSync(at(it, peer)));
    expect(peers.filter(isInstalled)).toEqual(['express']);
  });

  test.for(JOBS)('does the $job job by import and by require, beside only $drivers', async (row) => {
    const { job, uses, drivers, args, node, prints } = row;
    const folder = newFolder(`${name} ${JOBS.indexOf(row)}`);
    writeFileSync(path.join(folder, 'package.json'), '{ "private": true }');
    await sh(folder, only(uses, drivers.join(' ')));
    for (const file of ['run.cjs', 'limits.yaml']) {
      writeFileSync(
        path.join(folder, file),
        inScope(readFileSync(path.join(import.meta.dirname, 'jobs', file), 'utf8')),
      );
    }
    for (const how of ['import', 'require']) {
      const output = await sh(folder, `"${node()}" run.cjs ${how} ${job} ${(await args()).join(' ')}`);
      expect(output.split('\n').at(-1), how).toBe(prints);
    }
  });

  describe('beside every framework', () => {
    beforeAll(async () => {
      await sh(app, all);
      for (const file of readdirSync(consumer, { recursive: true })) {
        if (path.extname(file) === '' || file === 'package.json') continue;
        cpSync(path.join(consumer, file), at(file));
        writeFileSync(at(file), inScope(readFileSync(at(file), 'utf8')));
      }
    });

    test.each(['import', 'require'])('offers every export by %s', async (how) => {
      const modules = entries.filter(isModule).join(' ');
      const inCheckout = await sh(consumer, `node list-exports.cjs import ${modules}`);
      expect(await sh(app, `node list-exports.cjs ${how} ${inScope(modules)}`)).toBe(inScope(inCheckout));
    });

    test.each(entries.filter((entry) => !isModule(entry)))('offers %s', async (entry) => {
      const file = await sh(app, `node -p "require.resolve('${inScope(entry)}')"`);
      expect(readFileSync(file, 'utf8')).toBe(
        readFileSync(path.join(root, entry.replace('@headgate', 'packages')), 'utf8'),
      );
    });

    test("counts on Valkey with the app's own ioredis, and both builds share the counter", async () => {
      expect(await sh(app, `node valkey.cjs ${inject('valkeyUrl')} ${freshPrefix()}`)).toBe('passed limited');
    });

    test("counts on Postgres with the app's own pg, and both builds share the counter", async () => {
      expect(await sh(app, `node postgres.cjs ${await postgresUrl()} ${freshTable()}`)).toBe('passed limited');
    });

    test('offers the headgate command', async () => {
      expect(JSON.parse(await sh(app, 'npx --no headgate check limits.yaml --json'))).toMatchObject({ ok: true });
    });

    // Nest's come apart, since its package must type the decision with no help from the others.
    test.each(COMPILERS)('has types for TypeScript %s', async (_, type, tsc) => {
      writeFileSync(at('types/package.json'), JSON.stringify({ type }));
      expect(await sh(app, `${tsc} -p types && ${tsc} -p types/tsconfig.nest.json`)).toBe('');
    });

    test('limits a Nest app under the Jest that Nest sets up', async () => {
      cpSync(at('nest/limits.jest.ts'), at('nest/limits.spec.ts'));
      const report = JSON.parse(await sh(app, 'npx --no jest -- --config nest/jest.config.json --json'));
      expect(report).toMatchObject({ numPassedTests: 1, numFailedTests: 0 });
    });

    test('bundles core, memory and Hono with nothing from Node, and runs them on workerd', async () => {
      const { output } = await build({
        input: at('edge/worker.js'),
        platform: 'browser',
        output: { file: at('edge/bundle.js') },
      });
      expect(output[0].imports).toEqual([]);
      expect(output[0].code).not.toMatch(/["']node:/);
      expect(await sh(app, 'npx --no workerd test edge/workerd.capnp 2>&1')).toMatch(/PASS/);
    });
  });
});
