import preset from '../../jest.preset.js';

export default { ...preset, testMatch: ['<rootDir>/src/**/*.workspace.spec.ts'], testTimeout: 600_000 };
