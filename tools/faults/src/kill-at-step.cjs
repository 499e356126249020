// Preloaded into a command, this kills it just before its KILL_AT_STEP-th change to a file. A timer would seldom
// land between two changes, which is where the harm is. A run that gets to its end prints how many it made.
const fs = process.getBuiltinModule('node:fs');

let steps = 0;
for (const name of ['mkdirSync', 'writeFileSync', 'copyFileSync', 'renameSync', 'unlinkSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (++steps === Number(process.env.KILL_AT_STEP)) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
process.on('exit', () => fs.writeSync(2, `${steps} steps\n`));
