import preset from '../../jest.preset.js';

// The specs that need a server run with `npm run test:postgres`.
export default { ...preset, testPathIgnorePatterns: ['\\.postgres\\.spec\\.ts$'] };
