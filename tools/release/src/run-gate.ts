import { passGate } from './gate.js';
import { runScript } from './workspace.js';

await runScript(async () => {
  await passGate();
  console.log('The invariant tests and the build have passed on these files.');
});
