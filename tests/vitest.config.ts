import { defineProject } from 'vitest/config';

const SLOW = '**/*.slow.test.ts';

export default defineProject({
  test: {
    globalSetup: './support/global-setup.ts',
    ...(process.env.HEADGATE_TESTS === 'slow' ? { include: [SLOW] } : { exclude: ['**/node_modules/**', SLOW] }),
    // Generous, since these only end a test that hangs.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The built packages run as users get them, without Vite's transform.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
});
