import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 30_000, hookTimeout: 30_000 } },
      { test: { name: 'example', include: ['examples/test-suite/*.test.ts'], testTimeout: 30_000 } },
      // Installs the package with npm, so it needs git and the registry.
      { test: { name: 'package', include: ['test/package/*.test.ts'], testTimeout: 120_000, hookTimeout: 600_000 } },
      {
        test: {
          name: 'cluster',
          include: ['test/cluster/**/*.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
          // Each file starts its own API server; one at a time keeps their deadlines honest on a small machine.
          fileParallelism: false,
        },
      },
    ],
  },
});
