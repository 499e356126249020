import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default {
  testEnvironment: 'node',
  testEnvironmentOptions: { customExportConditions: ['@hive-mind/source', 'node', 'require'] },
  testMatch: ['<rootDir>/src/**/*.spec.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        swcrc: false,
        module: { type: 'commonjs' },
        jsc: { target: 'es2022', parser: { syntax: 'typescript' } },
      },
    ],
  },
  globalSetup: here('./tools/build/src/jest-sandbox.mjs'),
  // Nx runs projects side by side, and most tests spend their time in child processes.
  maxWorkers: 1,
  testTimeout: 60_000,
};
