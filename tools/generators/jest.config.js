import preset from '../../jest.preset.js';

// The specs that copy the whole workspace run with `npm run test:generator`.
export default { ...preset, testPathIgnorePatterns: ['\\.workspace\\.spec\\.ts$'] };
