import preset from '../../jest.preset.js';

// The rehearsal runs with `npm run test:release`.
export default { ...preset, testPathIgnorePatterns: ['/src/rehearsal/'] };
