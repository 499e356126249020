// Longer than a rig's own limit, so that a stuck host fails with its output. Verbose lists what was skipped.
export default { preset: '../../jest.preset.js', testTimeout: 900_000, verbose: true };
