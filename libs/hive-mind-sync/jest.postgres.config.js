import preset from '../../jest.preset.js';

export default { ...preset, testMatch: ['<rootDir>/src/**/*.postgres.spec.ts'], maxWorkers: 2 };
