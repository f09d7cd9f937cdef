import { defineProject } from 'vitest/config';

export default defineProject({
  test: {
    globalSetup: './support/global-setup.ts',
    exclude: ['**/node_modules/**', '**/*.slow.test.ts'],
    // Generous, since these only end a test that hangs.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The built packages run as users get them, without Vite's transform.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
});
