process.env.FAULTS = 'full';

export default {
  preset: './jest.preset.js',
  rootDir: '../..',
  roots: ['tools/faults/src', 'apps/hive-mind-cli/src/untidy'],
  testMatch: ['**/*.spec.ts'],
  testTimeout: 900_000,
  verbose: true,
};
