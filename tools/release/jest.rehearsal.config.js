import preset from '../../jest.preset.js';

export default {
  ...preset,
  testMatch: ['<rootDir>/src/rehearsal/*.spec.ts'],
  testTimeout: 900_000,
  verbose: true,
};
